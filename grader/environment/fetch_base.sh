#!/bin/sh
# Runs on the host. Unpacks the distribution's essential packages into the folder $2, with the settings that
# lend_settings.sh put into $1. No script of a package runs here: install_base.sh does that, in the sandbox.
set -eu
machine=$1
root=$2
if [ ! -s "$machine/sources.list" ]; then
  echo "this machine has no apt sources to make a system from; name an 'image' under 'environment'"
  exit 1
fi
apt=$root/var/tmp/apt
mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$apt/apt.conf.d" "$apt/preferences.d" "$root/var/lib/dpkg"
: >"$root/var/lib/dpkg/status"
cat "$machine/apt.conf" - >"$apt/apt.conf" <<END
Dir::Etc "$apt"; Dir::State "$apt"; Dir::Cache "$apt"; Dir::State::status "$root/var/lib/dpkg/status";
Dir::Etc::sourcelist "$machine/sources.list"; Dir::Etc::trustedparts "$machine/keys"; Dir::Etc::netrcparts "$machine/auth";
APT::Architectures "$(dpkg --print-architecture)"; APT::Sandbox::User "$(id -un 2>/dev/null || echo root)"; APT::Install-Recommends false; Debug::NoLocking true; Acquire::Retries 3;
END
export APT_CONFIG="$apt/apt.conf"
apt-get -q update
apt-get -qy --download-only install '?essential' '?name(^usr-is-merged$)' apt mawk
for folder in bin sbin lib lib64; do
  mkdir -p "$root/usr/$folder"
  ln -s "usr/$folder" "$root/$folder"
done
for package in "$apt"/archives/*.deb; do
  dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink --no-same-owner -p -C "$root"
done
[ "$(id -u)" != 0 ] || chown -hR "$3" "$root"
