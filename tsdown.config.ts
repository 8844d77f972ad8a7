import { defineConfig } from 'tsdown';

export default defineConfig([
  {
    entry: { index: 'src/index.ts' },
    format: 'esm',
    dts: true,
    outputOptions: { chunkFileNames: 'library/[name].mjs' },
  },
  {
    // CommonJS starts a fifth of a Node start sooner than a module does.
    entry: { cli: 'src/cli/main.ts' },
    format: 'cjs',
    dts: false,
    minify: true,
    checks: { legacyCjs: false },
    deps: { alwaysBundle: ['commander', 'fzstd', 'valibot'], onlyBundle: false },
    outputOptions: { chunkFileNames: 'cli/[name].cjs' },
  },
]);
