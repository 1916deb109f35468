// Usage: openid.cjs DAEMON_URL
// A real OpenID provider on a free loopback port, whose address it prints. Its sign-in page takes any name. The
// subject is what was typed, and the user name is that up to a space.
const http = require('http');

const server = http.createServer();
server.listen(0, '127.0.0.1', () => {
  const {Provider} = require('oidc-provider');
  const issuer = `http://localhost:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{client_id: 'grader', client_secret: 'a secret: 100%', redirect_uris: [`${process.argv[2]}/openid/callback`]}],
    claims: {openid: ['sub'], profile: ['preferred_username']},
    features: {devInteractions: {enabled: false}},
    pkce: {required: () => true},
    findAccount: (context, sub) => ({accountId: sub, claims: () => ({sub, preferred_username: sub.split(' ')[0]})}),
  });

  async function signIn(request, response, accountId) {
    const grant = new provider.Grant({accountId, clientId: 'grader'});
    grant.addOIDCScope('openid profile email');
    await provider.interactionFinished(request, response, {login: {accountId, remember: false}, consent: {grantId: await grant.save()}});
  }

  const serve = provider.callback();
  server.on('request', (request, response) => {
    const url = new URL(request.url, issuer);
    if (!url.pathname.startsWith('/interaction/')) return serve(request, response);
    if (url.searchParams.has('who')) return signIn(request, response, url.searchParams.get('who'));
    response.setHeader('Content-Type', 'text/html');
    return response.end('<form><input name="who"></form>');
  });
  console.log(`listening on ${issuer}`);
});
