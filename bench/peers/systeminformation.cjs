require('systeminformation/processes')
  .processes()
  .then(({ list }) => console.log(list.length));
