// Holds the daemon's replies to docs/openapi.yaml, from which the app's types are generated.
import fs from 'node:fs';

import Ajv from 'ajv/dist/2020.js';
import {parse} from 'yaml';

const description = parse(fs.readFileSync(new URL('../../../docs/openapi.yaml', import.meta.url), 'utf8'));
const ajv = new Ajv({strict: false}).addSchema(description, 'api');

/** How a successful JSON reply differs from its description. Empty if it does not. */
export function mismatchesOf(method, url, status, reply) {
  const {pathname} = new URL(url);
  const verb = method.toLowerCase();
  const path = Object.keys(description.paths).find(
    (each) => description.paths[each][verb] && new RegExp(`^${each.replace(/{\w+}/g, '[^/]+')}$`).test(pathname),
  );
  const response = path && description.paths[path][verb].responses[status];
  if (!response) return [`${method} ${pathname} with ${status} is not described`];
  if (!response.content) return Object.keys(reply).length === 0 ? [] : [`${method} ${pathname} has no schema`];
  const pointer = ['paths', path, verb, 'responses', String(status), 'content', 'application/json', 'schema'];
  const check = ajv.getSchema(`api#/${pointer.map((part) => encodeURIComponent(part.replaceAll('/', '~1'))).join('/')}`);
  return check(reply) ? [] : [`${method} ${pathname}: ${ajv.errorsText(check.errors)}`];
}
