// A YAML file as plain values, and back, with its comments and its layout kept.
import {type Document, isMap, isNode, isScalar, isSeq, parseDocument} from 'yaml';

/** Every scalar is a text, so that an id such as 007 stays as it was typed. */
export type Value = string | Value[] | Keys;
export interface Keys {
  [key: string]: Value | undefined;
}

const parse = (text: string): Document => parseDocument(text, {schema: 'failsafe'});

export const textIn = (value?: Value): string => (typeof value === 'string' ? value : '');
export const keysIn = (value?: Value): Keys => (value && typeof value === 'object' && !Array.isArray(value) ? value : {});
/** A single value counts as a list of one. */
export const itemsIn = (value?: Value): Value[] => (Array.isArray(value) ? value : value ? [value] : []);

/** Undefined if the text is not valid YAML. */
export function keysOf(text: string): Keys | undefined {
  const document = parse(text);
  return document.errors.length > 0 ? undefined : keysIn(document.toJS() as Value);
}

/** `node` with that value. What stays the same keeps its node, and so its comments. */
function changed(document: Document, node: unknown, value: Value): unknown {
  const equals = (each: unknown, other: Value): boolean =>
    isNode(each) && JSON.stringify(each.toJS(document)) === JSON.stringify(other);
  if (equals(node, value)) return node;
  if (typeof value === 'string' && isScalar(node)) return Object.assign(node, {value});
  if (Array.isArray(value) && isSeq(node)) {
    const old = node.items;
    const isReplaced = (item: unknown): boolean => !value.some((each) => equals(item, each));
    node.items = value.map(
      (each, i) => old.find((item) => equals(item, each)) ?? changed(document, isReplaced(old[i]) ? old[i] : undefined, each),
    );
    return node;
  }
  if (typeof value !== 'string' && !Array.isArray(value) && isMap(node)) {
    node.items = node.items.filter(({key}) => value[String(key)] !== undefined);
    for (const [key, inner] of Object.entries(value)) {
      if (inner !== undefined) node.set(key, changed(document, node.get(key, true), inner));
    }
    return node;
  }
  return Object.assign(document.createNode(value, {flow: true}), isNode(node) ? {comment: node.comment} : {});
}

/** Its comments may be about more than the key, and stay. */
function remove(document: Document, key: string): void {
  const names = isMap(document.contents) ? document.contents.items.map((item) => item.key).filter(isScalar) : [];
  const at = names.findIndex(({value}) => value === key);
  const value = document.get(key, true);
  const comment = [names[at]?.commentBefore, isNode(value) && value.comment].filter(Boolean).join('\n');
  const next = names[at + 1];
  if (comment && next) next.commentBefore = [comment, next.commentBefore].filter(Boolean).join('\n');
  else if (comment) document.comment = [comment, document.comment].filter(Boolean).join('\n');
  document.delete(key);
}

/** With those keys at the top level set. One whose value is empty is removed. */
export function withKeys(text: string, keys: Keys): string {
  if (Object.keys(keys).length === 0) return text;
  const document = parse(text);
  for (const [key, value = ''] of Object.entries(keys)) {
    if (Object.keys(value).length > 0) document.set(key, changed(document, document.get(key, true), value));
    else if (document.has(key)) remove(document, key);
  }
  return document.toString({lineWidth: 0, flowCollectionPadding: false});
}

/** `withKeys` on `typed`. If that differs from `stored` only in values, it starts from `stored`, so that a field that is emptied and filled again keeps its place and its comment. */
export function withKeysSince(stored: string, typed: string, keys: Keys): string {
  const [old, now] = [keysOf(stored), keysOf(typed) ?? {}];
  if (!old) return withKeys(typed, keys);
  const names = Object.keys({...old, ...now}).filter((key) => JSON.stringify(old[key]) !== JSON.stringify(now[key]));
  const changes = Object.fromEntries(names.map((key) => [key, now[key]]));
  return withKeys(stored, changes) === typed ? withKeys(stored, {...changes, ...keys}) : withKeys(typed, keys);
}
