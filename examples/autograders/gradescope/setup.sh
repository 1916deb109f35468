#!/usr/bin/env bash
mkdir -p /opt/course
echo 1900 >/opt/course/tricky-year
