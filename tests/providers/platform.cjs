// Usage: platform.cjs DAEMON_URL
// An LTI 1.3 platform on a free loopback port, whose address it prints. It signs its messages, and checks the
// signatures of the tool's. A test reads and changes `state` at /state.
//
// A launch is described by its login hint: {who, role, context, select, assignment, claims, forgery}.
const crypto = require('crypto');
const http = require('http');

const tool = process.argv[2];
const LTI = 'https://purl.imsglobal.org/spec/lti/claim/';
const LINKS = 'https://purl.imsglobal.org/spec/lti-dl/claim/';
const newKeys = () => crypto.generateKeyPairSync('rsa', {modulusLength: 2048});
const keys = newKeys();
const state = {down: false, learners: [], items: [], scores: {}, posts: 0};
const scopeOfToken = new Map();
let issuer;

const encoded = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
const decoded = (text) => JSON.parse(Buffer.from(text, 'base64url'));

function sign(claims, forgery) {
  const signed = `${encoded({alg: {none: 'none', hmac: 'HS256'}[forgery] || 'RS256', kid: 'k'})}.${encoded(claims)}`;
  if (forgery === 'none') return `${signed}.`;
  const signature = forgery === 'hmac'
    ? crypto.createHmac('sha256', keys.publicKey.export({type: 'spki', format: 'pem'})).update(signed).digest()
    : crypto.sign('sha256', Buffer.from(signed), (forgery === 'key' ? newKeys() : keys).privateKey);
  return `${signed}.${signature.toString('base64url')}`;
}

async function claimsFromTool(token, audience) {
  const [header, payload, signature] = token.split('.');
  const key = (await (await fetch(`${tool}/lti/keys`)).json()).keys.find(({kid}) => kid === decoded(header).kid);
  const claims = decoded(payload);
  const isSigned = crypto.verify('sha256', Buffer.from(`${header}.${payload}`), {key, format: 'jwk'}, Buffer.from(signature, 'base64url'));
  if (!isSigned || claims.iss !== 'tool' || claims.aud !== audience || claims.exp < Date.now() / 1000) throw new Error('a bad token');
  return claims;
}

function message(launch, nonce) {
  const now = Math.floor(Date.now() / 1000);
  return {
    iss: issuer, aud: 'tool', sub: `id-${launch.who}`, name: `${launch.who} of the class`, iat: now, exp: now + 60, nonce,
    [`${LTI}message_type`]: launch.select ? 'LtiDeepLinkingRequest' : 'LtiResourceLinkRequest',
    [`${LTI}version`]: '1.3.0',
    [`${LTI}deployment_id`]: '1',
    [`${LTI}roles`]: [`http://purl.imsglobal.org/vocab/lis/v2/membership#${launch.role || 'Learner'}`],
    [`${LTI}context`]: {id: launch.context || 'class'},
    [`${LTI}resource_link`]: {id: 'link'},
    [`${LTI}lis`]: {person_sourcedid: launch.who},
    [`${LTI}custom`]: {course: 'cs101', assignment: launch.assignment || 'hw1'},
    [`${LINKS}deep_linking_settings`]: {deep_link_return_url: `${issuer}/return`, accept_types: ['ltiResourceLink'], data: 'opaque'},
    'https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice': {context_memberships_url: `${issuer}/members`},
    'https://purl.imsglobal.org/spec/lti-ags/claim/endpoint': {
      scope: ['lineitem.readonly', 'score'].map((name) => `https://purl.imsglobal.org/spec/lti-ags/scope/${name}`),
      lineitems: `${issuer}/items`,
      ...(launch.select ? {} : {lineitem: `${issuer}/item?of=${launch.assignment || 'hw1'}`}),
    },
    ...launch.claims,
  };
}

/** Each returns a page as a string, or else JSON. */
const routes = {
  '/keys': () => ({keys: [{...keys.publicKey.export({format: 'jwk'}), kid: 'k'}]}),
  '/state': ({body}) => Object.assign(state, JSON.parse(body || '{}')),
  '/frame': ({query}) => `<iframe width="900" height="600" src="${tool}/lti/login?${new URLSearchParams({iss: issuer, login_hint: query.get('hint')})}"></iframe>`,
  '/auth': ({query, request}) => {
    const wanted = {scope: 'openid', response_type: 'id_token', response_mode: 'form_post', prompt: 'none', client_id: 'tool', redirect_uri: `${tool}/lti/launch`};
    for (const [name, value] of Object.entries(wanted)) if (query.get(name) !== value) throw new Error(`a bad ${name}`);
    const launch = JSON.parse(query.get('login_hint'));
    const fields = {state: query.get('state'), id_token: sign(message(launch, query.get('nonce')), launch.forgery)};
    if (request.headers.accept === 'application/json') return fields;
    const inputs = Object.entries(fields).map(([name, value]) => `<input type="hidden" name="${name}" value="${value}">`);
    return `<form method="post" action="${tool}/lti/launch">${inputs.join('')}</form><script>document.forms[0].submit()</script>`;
  },
  '/return': async ({form}) => {
    const claims = await claimsFromTool(form.get('JWT'), issuer);
    if (claims[`${LINKS}data`] !== 'opaque' || claims[`${LTI}message_type`] !== 'LtiDeepLinkingResponse') throw new Error('a bad response');
    const [item] = claims[`${LINKS}content_items`];
    state.items.push({id: `${issuer}/item?of=${item.custom.assignment}`, ...item.lineItem});
    return `<h1>Added ${item.title}</h1>`;
  },
  '/token': async ({form}) => {
    await claimsFromTool(form.get('client_assertion'), `${issuer}/token`);
    const token = crypto.randomUUID();
    scopeOfToken.set(`Bearer ${token}`, form.get('scope'));
    return {access_token: token};
  },
  '/members': ({query, response, need}) => {
    need('contextmembership.readonly');
    const page = Number(query.get('page'));
    if (page + 1 < state.learners.length) response.setHeader('Link', `<${issuer}/members?page=${page + 1}>; rel="next"`);
    return {members: state.learners.slice(page, page + 1).map((who) => ({user_id: `id-${who}`, lis_person_sourcedid: who, name: `${who} of the class`, roles: ['Learner']}))};
  },
  '/items': ({need}) => need('lineitem.readonly') && state.items,
  '/item/scores': ({query, body, need}) => {
    need('scope/score');
    const score = JSON.parse(body);
    if (!state.learners.includes(score.userId.slice('id-'.length))) throw Object.assign(new Error('not gradable'), {status: 400});
    const key = `${query.get('of')} ${score.userId}`;
    if (state.scores[key] && Date.parse(score.timestamp) < Date.parse(state.scores[key].timestamp)) throw new Error('an older score');
    state.scores[key] = score;
    state.posts += 1;
    return {};
  },
};

const server = http.createServer(async (request, response) => {
  const url = new URL(request.url, issuer);
  const need = (scope) => {
    if (!scopeOfToken.get(request.headers.authorization).endsWith(scope)) throw new Error('not in scope');
    return true;
  };
  try {
    let body = '';
    for await (const chunk of request) body += chunk;
    if (state.down && url.pathname !== '/state') throw new Error('down for maintenance');
    const reply = await routes[url.pathname]({request, response, query: url.searchParams, body, form: new URLSearchParams(body), need});
    response.setHeader('Content-Type', typeof reply === 'string' ? 'text/html' : 'application/json');
    response.end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  } catch (error) {
    response.writeHead(error.status || 503).end(error.message);
  }
});
server.listen(0, '127.0.0.1', () => {
  issuer = `http://localhost:${server.address().port}`;
  console.log(`listening on ${issuer}`);
});
