# Reads what objdump prints: a line such as /box/a.c:4 comes before the instructions that were compiled from it.
function ends_with(text, end) { return length(text) >= length(end) && substr(text, length(text) - length(end) + 1) == end }

BEGIN {
  split(ENVIRON["GRADER_FORBIDDEN"], forbidden, ",")
  split(ENVIRON["GRADER_OWN_FILES"], own, "\n")
}
/^[0-9a-f]+ </ { is_own = 0 }
/^\/.*:[0-9]+( \(.*\))?$/ {
  sub(/:[0-9]+( \(.*\))?$/, "")
  is_own = 0
  for (i in own) if (ends_with($0, "/" own[i]) && $0 !~ /^\/usr\//) is_own = 1
}
is_own && /^ .* <.*>$/ {
  name = substr($0, index($0, " <") + 2)
  sub(/>$/, "", name)
  # An imported function is qsort@plt, or qsort$plt from mold.
  is_imported = sub(/[@$].*/, "", name)
  while (gsub(/<[^<>]*>/, "", name)) continue
  sub(/\(.*/, "", name)
  sub(/.* /, "", name)
  sub(/^__isoc[0-9]+_/, "", name)
  # The compiler calls these by itself, as to copy a struct or for a loop over a container.
  if ((!is_imported && name !~ /^std::/) || name ~ /^mem(cpy|set|move|cmp)$|::(begin|end|get|move|forward)$/) next
  gsub(/::(__cxx11::)?/, ".", name)
  for (i in forbidden) if (ends_with("." name, "." forbidden[i])) print "Forbidden: " forbidden[i]
}
