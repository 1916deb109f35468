#!/bin/sh
# Runs in the sandbox. Unpacks the image $1 into /image, and keeps the image's variables in its /etc/environment.
set -eu
skopeo --insecure-policy copy --tmpdir /var/tmp "$1" oci:/var/tmp/image:only
umoci raw unpack --rootless --image /var/tmp/image:only /image
mkdir -p /image/etc
rm -f /image/etc/environment
skopeo inspect --config --format '{{range .Config.Env}}{{println .}}{{end}}' oci:/var/tmp/image:only >/image/etc/environment
