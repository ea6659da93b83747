# icon_names.inc: each icon's name and code point, sorted, from the icon font's own list.
find_file(ICON_LIST variables.less REQUIRED PATHS /usr/share/fonts-fork-awesome/less)
file(READ ${ICON_LIST} icon_text)
string(REGEX MATCHALL "@fa-var-[a-z0-9-]+: \".[0-9a-f]+\"" icons "${icon_text}")
list(TRANSFORM icons REPLACE "^@fa-var-([a-z0-9-]+): \".([0-9a-f]+)\"" "{\"\\1\", 0x\\2},")
list(SORT icons)
list(JOIN icons "\n" icons)
file(CONFIGURE OUTPUT icon_names.inc CONTENT "${icons}\n")
