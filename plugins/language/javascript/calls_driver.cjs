// Makes a test's calls and reports each value. See docs/languages.md for the protocol.
// Arguments: --check or the program's folder, the main file, the problem's files, "--", and the student's files.
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
const {createRequire} = require('module');

const MAX_DEPTH = 64;
const [mode, mainFile, ...files] = process.argv.slice(2);
const provided = files.slice(0, files.indexOf('--'));
const own = [...new Set([mainFile, ...files.slice(provided.length + 1)])];
const folder = path.resolve(mode === '--check' ? '.' : mode);
const exit = process.exit.bind(process);

class Mismatch {
  /** @param {string} name @param {string} reason */
  constructor(name, reason) { this.reply = `x1:${name} ${textWord('s', reason)}`; }
}

/** @param {string} kind @param {string} text */
const textWord = (kind, text) => `${kind}0:${Buffer.from(text).toString('hex')}`;
/** @param {string} name */
const spellings = (name) => [name, name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase())];
/** @param {string} file */
const sourceOf = (file) => fs.readFileSync(path.join(folder, file), 'utf8');
/** @param {string} file */
const isModule = (file) => /^\s*import[\s{*'"]|^\s*export\s*\*/m.test(sourceOf(file));

/** A script need not export anything: its first statement hands out a way to read its names. @param {string} file */
function compileScript(file) {
  const body = sourceOf(file).replace(/^#!.*/, '').replace(/^(\s*)export\s*\{[^}]*\}/gm, '$1')
    .replace(/^(\s*)export\s+(default\s+)?/gm, '$1');
  // In a block of its own, so that it may declare `module` or `exports` again.
  return vm.compileFunction(`{ __reveal((__name) => eval(__name)); ${body}\n}`,
    ['__reveal', 'require', 'module', 'exports', '__filename', '__dirname'], {filename: file});
}

/** @param {any} error */
function describe(error) {
  const frame = String(error && error.stack).split('\n').slice(1).map((line) => /([^\s(/]+):(\d+):\d+\)?$/.exec(line))
    .find((match) => match && own.some((file) => path.basename(file) === match[1]));
  return String(error).slice(0, 300) + (frame ? ` (${frame[1]}, line ${frame[2]})` : '');
}

let firstFailure = '';

/** @param {string} file @returns {Promise<(name: string) => any>} */
async function load(file) {
  const whole = path.join(folder, file);
  /** @type {{exports: any}} */
  const module = {exports: {}};
  /** @type {(name: string) => any} */
  let read = () => undefined;
  process.exit = () => { throw new Error('process.exit()'); };
  try {
    if (isModule(file)) module.exports = await import(whole);
    else compileScript(file)((/** @type {any} */ reader) => { read = reader; }, createRequire(whole), module, module.exports, whole, folder);
  } catch (error) {
    firstFailure = firstFailure || `; earlier, the top level raised ${describe(error)}`;
  }
  process.exit = exit;
  return (name) => {
    const exported = [module.exports, module.exports && module.exports.default].filter(Boolean)
      .map((each) => (typeof each === 'function' && each.name === name ? each : Object.hasOwn(each, name) && each[name])).find(Boolean);
    try {
      const value = exported || read(name);
      return value === Reflect.get(global, name) && !/^(?!.*\[native code\])/s.test(String(value)) ? undefined : value;
    } catch {
      return undefined;
    }
  };
}

/** @param {any} value @returns {string} */
function encode(value, depth = 0) {
  if (value === null || value === undefined) return 'n0:';
  if (typeof value === 'boolean') return `b0:${Number(value)}`;
  if (typeof value === 'bigint' || Number.isInteger(value)) return `i0:${BigInt(value)}`;
  if (typeof value === 'number') return `f0:${value}`;
  if (typeof value === 'string') return textWord('s', value);
  if (depth >= MAX_DEPTH) return textWord('o', '...');
  const list = (/** @type {string} */ kind, /** @type {any[]} */ items) => [`${kind}${items.length}:`, ...items.map((item) => encode(item, depth + 1))].join(' ');
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return list('q', Array.from(/** @type {any} */ (value)));
  if (value instanceof Set) return list('e', [...value]);
  if (value instanceof Map) return list('d', [...value].flat());
  if ([Object.prototype, null].includes(Object.getPrototypeOf(value))) return list('d', Object.entries(value).flat()).replace(':', ':object');
  return textWord('o', `<a ${value.constructor && value.constructor.name}>`);
}

/** @type {Map<string, any>} */
const variables = new Map();
/** @type {((name: string) => any)[]} */
const scopes = [];

/** @param {string} name */
function lookUp(name) {
  const found = scopes.flatMap((scope) => spellings(name).map(scope)).find((value) => value !== undefined);
  if (found === undefined) throw new Mismatch(name, `your code has no function or class named ${name}${firstFailure}`);
  return found;
}

/** @param {Iterator<string>} words @returns {any} */
function evaluate(words) {
  const [head, text] = words.next().value.split(':');
  const items = Array.from({length: Number(head.slice(1))}, () => evaluate(words));
  const pairs = () => Array.from({length: items.length / 2}, (_, i) => /** @type {[any, any]} */ ([items[2 * i], items[2 * i + 1]]));
  switch (head[0]) {
    case 'n': return null;
    case 'b': return text === '1';
    case 'i': return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
    case 'f': return Number(text.replace('inf', 'Infinity'));
    case 's': return Buffer.from(text, 'hex').toString();
    case 'e': return new Set(items);
    case 'd': return text === 'str' ? Object.fromEntries(pairs()) : new Map(pairs());
    case 'v': return variables.has(text) ? variables.get(text) : lookUp(text);
    case 'c': {
      const callee = lookUp(text);
      if (typeof callee !== 'function') throw new Mismatch(text, `your ${text} is not a function`);
      return /^[A-Z]/.test(text) && callee.prototype ? new callee(...items) : callee(...items);
    }
    case 'm': {
      const method = spellings(text).find((name) => items[0] && typeof items[0][name] === 'function');
      if (!method) throw new Mismatch(text, `your class has no method named ${text}`);
      return items[0][method](...items.slice(1));
    }
    default: return items;
  }
}

/** What Python would raise in its place, or * if the error is thrown on purpose and fits any. @param {any} error */
function namesInPython(error) {
  if (error instanceof ReferenceError) return 'NameError';
  if (error instanceof TypeError) return 'TypeError';
  if (error instanceof SyntaxError) return 'ValueError';
  if (error instanceof RangeError) {
    return error.message.includes('call stack') ? 'RecursionError' : 'ValueError,IndexError,LookupError,ZeroDivisionError,OverflowError,ArithmeticError';
  }
  // Node's own errors have a code.
  if (error instanceof Error && 'code' in error && error.constructor === Error) return 'OSError';
  return error instanceof Error ? `${error.constructor.name.replace(/\W/g, '') || 'Error'},*` : 'Error,*';
}

/** @param {string} line */
function replyTo(line) {
  const words = line.split(' ').values();
  const variable = String(words.next().value).slice('=1:'.length);
  try {
    const value = evaluate(words);
    if (variable) variables.set(variable, value);
    return encode(variable ? null : value);
  } catch (error) {
    return error instanceof Mismatch ? error.reply : `!1:${namesInPython(error)},Exception ${textWord('s', describe(error))}`;
  }
}

async function main() {
  const lines = fs.readFileSync(0, 'utf8').split('\n').filter(Boolean);
  // What the program prints joins its standard error.
  process.stdout.write = process.stderr.write.bind(process.stderr);
  process.on('uncaughtException', () => {});
  for (const file of provided) {
    const scope = await load(file);
    scopes.push(scope);
    for (const word of new Set(sourceOf(file).match(/[A-Za-z_$][\w$]*/g))) {
      if (!(word in global) && !['module', 'exports', 'require', 'arguments', 'this'].includes(word) && scope(word) !== undefined) Reflect.set(global, word, scope(word));
    }
  }
  for (const file of own) scopes.splice(scopes.length - provided.length, 0, await load(file));
  for (const line of lines) {
    const reply = Buffer.from(`\n\x1e${replyTo(line)}\n`);
    for (let written = 0; written < reply.length;) {
      try {
        written += fs.writeSync(1, reply, written);
      } catch (error) {
        if (/** @type {any} */ (error).code !== 'EAGAIN') throw error;
      }
    }
  }
  exit(0);
}

function check() {
  try {
    for (const file of own.filter((each) => !isModule(each))) compileScript(file);
  } catch (error) {
    console.error(String(/** @type {Error} */ (error).stack).replace(/\{ __reveal.*?\)\); /, '').replace(/\n {4}at .*/g, ''));
    exit(1);
  }
}

if (mode === '--check') check();
else main();
