// Says when the student's own code calls a forbidden function of the library. See docs/languages.md.
'use strict';

const fs = require('fs');

const ownFiles = String(process.env.GRADER_OWN_FILES).split('\n');
const exit = process.exit.bind(process);
const types = ['Array', 'String', 'Number', 'BigInt', 'Object', 'Math', 'JSON', 'Set', 'Map', 'RegExp'];

/** @param {Function} watcher */
function isCalledByStudent(watcher) {
  /** @type {{stack?: string}} */
  const trace = {};
  Error.captureStackTrace(trace, watcher);
  const file = `/${/([^\s(]+):\d+:\d+/.exec(String(trace.stack))?.[1]}`;
  for (const own of ownFiles) if (file.endsWith(`/${own}`)) return true;
  return false;
}

/** @param {any} owner @param {string} name */
function watch(owner, name) {
  const method = name.slice(name.lastIndexOf('.') + 1);
  const original = owner && Object.getOwnPropertyDescriptor(owner, method)?.value;
  // Strings are searched for the caller, and a class cannot be wrapped as a function.
  if (typeof original !== 'function' || original.prototype || ['exec', 'endsWith', 'toString'].includes(method)) return;
  owner[method] = function watcher(/** @type {any[]} */ ...values) {
    if (isCalledByStudent(watcher)) {
      fs.writeSync(2, `Forbidden: ${name}\n`);
      exit(0);
    }
    return Reflect.apply(original, this, values);
  };
}

const wanted = String(process.env.GRADER_FORBIDDEN).split(',').flatMap((name) => {
  const owners = types.filter((type) => !name.includes('.') || name.startsWith(`${type}.`))
    .flatMap((type) => [Reflect.get(global, type), Reflect.get(global, type).prototype]);
  if (!name.includes('.')) owners.push(global, Object.getPrototypeOf(Int32Array.prototype));
  return owners.map((owner) => ({owner, name}));
});
for (const {owner, name} of wanted) watch(owner, name);
