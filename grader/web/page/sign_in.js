/* global el, section, api, field, form, remember, route */
/* exported signInPage, invitationPage */

const submitButton = (label) => el('div', {class: 'controls'}, el('button', {class: 'primary'}, label));

async function signInPage() {
  const {openid} = await api('sign-in');
  const name = el('input', {autocomplete: 'username', autocapitalize: 'off', required: '', autofocus: ''});
  const password = el('input', {type: 'password', autocomplete: 'current-password', required: ''});
  const token = el('input', {type: 'password', autocomplete: 'off', required: ''});
  const enter = async (path, request) => {
    remember(await api(path, {method: 'POST', ...request}));
    await route();
  };
  return el('div', {class: 'narrow'},
    section('Sign in',
      openid && el('p', {}, el('a', {href: `openid/login?${new URLSearchParams({page: location.hash.slice(2)})}`}, `Sign in with ${openid}`)),
      form(() => enter('sign-in', {body: JSON.stringify({name: name.value, password: password.value})}),
        field('name', 'Name', name), field('password', 'Password', password), submitButton('Sign in')),
      el('p', {class: 'faint'}, 'No password, or forgotten it? Ask your teacher for an invitation link.')),
    section('Or with a token', form(() => enter('session', {headers: {Authorization: `Bearer ${token.value.trim()}`}}),
      field('token', 'Token', token), submitButton('Use the token'))));
}

function invitationPage(invitation) {
  const password = el('input', {type: 'password', autocomplete: 'new-password', minlength: 10, required: '', autofocus: ''});
  const save = async () => {
    remember(await api('password', {method: 'POST', body: JSON.stringify({invitation, password: password.value})}));
    location.replace('#/');
  };
  return el('div', {class: 'narrow'}, section('Choose a password',
    form(save, field('password', 'At least 10 characters', password), submitButton('Save and sign in'))));
}
