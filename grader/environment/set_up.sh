#!/bin/sh
# Runs in the sandbox, around one step of building an environment. The step is the command in the arguments.
# The machine's settings apply while it runs, and are not left in the result.
exec 2>&1
machine=/box/program/machine
# shellcheck disable=SC1091  # lend_settings.sh writes it
. "$machine/variables.sh"
export DEBIAN_FRONTEND=noninteractive
mkdir -p /etc /tmp /root /box/lists/partial
rm -f /etc/resolv.conf /etc/hosts
cp "$machine/resolv.conf" "$machine/hosts" /etc/

if [ -d /etc/apt/apt.conf.d ]; then
  cat "$machine/apt.conf" - >/etc/apt/apt.conf.d/00machine <<END
Acquire::https::CaInfo "$machine/certificates.crt"; Dir::Etc::netrcparts "$machine/auth"; Acquire::Retries 3;
Dir::State::lists "/box/lists"; Dir::Cache::pkgcache "/box/pkgcache.bin"; Dir::Cache::srcpkgcache "";
APT::Sandbox::User root; Dpkg::Use-Pty false;
END
  # An image has sources of its own.
  if [ -e /etc/grader-base ]; then
    cp "$machine/sources.list" /etc/apt/sources.list.d/machine.list
    cp "$machine"/keys/* /etc/apt/trusted.gpg.d/
  fi
  if [ -n "$WANTS_APT_LISTS" ]; then apt-get -q update; fi
fi

"$@"
status=$?

rm -rf /etc/apt/apt.conf.d/00machine /etc/apt/sources.list.d/machine.list /etc/apt/trusted.gpg.d/machine-* \
  /var/cache/apt/archives/*.deb /root/.cache/pip /root/.npm/_logs
: >/etc/resolv.conf
echo '127.0.0.1 localhost sandbox' >/etc/hosts
exit $status
