require('ps-tree')(1, (_, children) => console.log(children.length));
