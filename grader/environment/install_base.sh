#!/bin/sh
# Runs in the sandbox, on what fetch_base.sh has unpacked. Installs those packages properly, and makes the system
# behave as scripts that were written for a container expect.
set -eu
ln -sf mawk /usr/bin/awk
mkdir -p /etc/dpkg/dpkg.cfg.d /usr/local/bin
printf '%s\n' force-unsafe-io 'path-exclude /usr/share/doc/*' 'path-exclude /usr/share/locale/*' >/etc/dpkg/dpkg.cfg.d/grader
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
cd /var/tmp/apt/archives
dpkg --force-depends --install base-passwd_*.deb
dpkg --force-depends --install base-files_*.deb dpkg_*.deb libc6_*.deb
dpkg --force-depends --install ./*.deb
cd /
rm -r /var/tmp/apt
printf '%s\n' 'APT::Get::Assume-Yes true;' 'APT::Sandbox::User root;' >/etc/apt/apt.conf.d/10grader
printf '[global]\nbreak-system-packages = true\nroot-user-action = ignore\ndisable-pip-version-check = true\n' >/etc/pip.conf
# Everything runs as root already.
cat >/usr/local/bin/sudo <<'END'
#!/bin/sh
while [ "${1#-}" != "$1" ]; do
  case $1 in -u | -g) shift ;; esac
  shift
done
exec env "$@"
END
chmod +x /usr/sbin/policy-rc.d /usr/local/bin/sudo
touch /etc/grader-base
