#!/bin/sh
# Runs on the host. Copies into the folder $1 what a set-up needs to reach the machine's package registries.
# set_up.sh applies these settings, and takes them out of the result again.
set -eu
mkdir -p "$1/keys" "$1/auth" "$1/wheels"
cd "$1"
lent=/box/program/machine

lend() {
  name=$1
  shift
  for file; do
    if [ -f "$file" ] && [ -r "$file" ]; then cat "$file" && echo; fi
  done >"$name"
}
lend resolv.conf /etc/resolv.conf
lend hosts /etc/hosts
lend certificates.crt "${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}"
lend npmrc /etc/npmrc "${NPM_CONFIG_USERCONFIG:-${HOME:-}/.npmrc}"
lend auth/machine.conf /etc/apt/auth.conf /etc/apt/auth.conf.d/*.conf
# pip cannot read two files as one, so it gets the last, which is the one that wins.
for file in /etc/pip.conf "${HOME:-}/.pip/pip.conf" "${HOME:-}/.config/pip/pip.conf" "${PIP_CONFIG_FILE:-}"; do
  if [ -f "$file" ]; then lend pip.conf "$file"; fi
done

links=
for link in ${PIP_FIND_LINKS:-}; do
  if [ -d "${link#file://}" ]; then cp -RL "${link#file://}/." wheels; else links="$links $link"; fi
done
{
  export -p | grep -iE '^export (pip_|npm_config_|[a-z]*_proxy=)' || true
  echo "export PIP_FIND_LINKS='$lent/wheels$links' PIP_CONFIG_FILE=$lent/pip.conf NPM_CONFIG_USERCONFIG=$lent/npmrc"
  for name in SSL_CERT_FILE CURL_CA_BUNDLE GIT_SSL_CAINFO PIP_CERT REQUESTS_CA_BUNDLE NODE_EXTRA_CA_CERTS NPM_CONFIG_CAFILE; do
    echo "export $name=$lent/certificates.crt"
  done
} >variables.sh

: >apt.conf
: >sources.list
if command -v apt-get >/dev/null; then
  apt-config dump Acquire >apt.conf
  # Only the sources of the distribution's release count. A vendor's own packages often clash with them.
  # shellcheck disable=SC1091  # the host's own file
  release=$(. /etc/os-release && echo "${UBUNTU_CODENAME:-${VERSION_CODENAME:-}}")
  # shellcheck disable=SC2016  # these are apt's own placeholders
  apt-get indextargets --no-release-info --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E " ($release|stable|testing|unstable|sid)(-[a-z]+)? [a-z-]+$" | sort -u >sources.list
  number=0
  for key in /etc/apt/trusted.gpg.d/* /etc/apt/keyrings/* /usr/share/keyrings/*; do
    case $key in
      *removed*) ;;
      *.gpg | *.asc) cp "$key" "keys/machine-$((number += 1)).${key##*.}" || true ;;
    esac
  done
fi
chmod -R a+rX .
