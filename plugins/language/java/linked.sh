#!/bin/sh
# Says which forbidden methods of the library the student's classes refer to. See docs/languages.md.
set -e
find program/ -name '*.class' ! -path 'program/grader/*' -exec javap -J-Xmx256m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -p -v {} + >.listing
mawk -f .harness/linked.awk .listing >&2
