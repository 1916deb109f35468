#!/bin/sh
# Arguments: the main file, and flags. Node's own names are declared without types, so that no package of declarations is needed.
set -e
main=$1
shift
echo 'declare var require: any, process: any, console: any, module: any, Buffer: any; declare module "*";' >.node.d.ts
echo '{"compilerOptions": {"target": "es2021", "lib": ["es2021"], "types": [], "module": "commonjs", "moduleDetection": "force",
  "esModuleInterop": true, "skipLibCheck": true, "rootDir": "."}, "files": [".node.d.ts"], "include": ["**/*.ts"]}' >.tsconfig.json
tsc -p .tsconfig.json "$@"
echo "require(require('path').join(__dirname, require('fs').readFileSync(__dirname + '/.entry', 'utf8')))" >.main.cjs
printf %s "${main%.*}.js" >.entry
