// Bundles src/ with the packages in the working folder, and writes embedded.cpp there, which holds the results as constants.
import fs from 'node:fs';
import {createRequire} from 'node:module';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {gzipSync} from 'node:zlib';

const source = (name) => fileURLToPath(new URL(`src/${name}`, import.meta.url));
const require = createRequire(path.resolve('package.json'));

require('esbuild').buildSync({
  entryPoints: [
    {in: source('main.tsx'), out: 'app'},
    {in: source('app.css'), out: 'app'},
    {in: source('report/main.tsx'), out: 'report'},
    {in: source('report/report.css'), out: 'report'},
  ],
  bundle: true,
  minify: true,
  target: 'es2022',
  outdir: '.',
  nodePaths: [path.resolve('node_modules')],
  logLevel: 'warning',
});
fs.copyFileSync('node_modules/katex/dist/katex.min.js', 'katex.js');
for (const name of ['index.html', 'icon.svg']) fs.copyFileSync(source(name), name);
for (const name of ['app.js', 'katex.js']) fs.writeFileSync(`${name}.gz`, gzipSync(fs.readFileSync(name), {level: 9}));

const report = fs.readFileSync(source('report/report.html'), 'utf8');
fs.writeFileSync(
  'report.html',
  report.replace(/\/\*(style|script)\*\//g, (_, part) => fs.readFileSync(part === 'style' ? 'report.css' : 'report.js', 'utf8')),
);

const octal = (byte) => `\\${byte.toString(8).padStart(3, '0')}`;
const constants = ['index.html', 'icon.svg', 'app.css', 'app.js', 'app.js.gz', 'katex.js', 'katex.js.gz', 'report.html'].map(
  (name) => {
    const bytes = fs.readFileSync(name);
    return `extern const std::string_view ${name.replaceAll('.', '_')}{"${Array.from(bytes, octal).join('')}", ${bytes.length}};\n`;
  },
);
fs.writeFileSync('embedded.cpp', `#include <string_view>\nnamespace grader {\n${constants.join('')}}\n`);
