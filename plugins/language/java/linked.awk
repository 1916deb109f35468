# Reads what javap prints, where a reference looks like: #7 = Methodref #8.#9 // java/util/Arrays.sort:([I)V
BEGIN {
  split(ENVIRON["GRADER_FORBIDDEN"], forbidden, ",")
  split(ENVIRON["GRADER_OWN_FILES"], files, "\n")
  for (i in files) { sub(/.*\//, "", files[i]); own["\"" files[i] "\""] }
}
/^ *Compiled from / { is_own = $3 in own }
is_own && $3 ~ /Methodref$/ && $6 ~ /^java\// {
  path = "." $6
  sub(/:.*/, "", path)
  gsub(/[\/$]/, ".", path)
  # The compiler calls these by itself, as for a loop, a switch or boxing.
  if (path ~ /\.(valueOf|[a-z]+Value|iterator|hasNext|next|append|toString|hashCode|equals|ordinal|clone|close|requireNonNull)$/) next
  for (i in forbidden)
    if (substr(path, length(path) - length(forbidden[i])) == "." forbidden[i]) print "Forbidden: " forbidden[i]
}
