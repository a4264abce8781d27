# Turns the flags of a --help text into a man page's tagged paragraphs. Run with -n -E.
# A flag is indented by two spaces, and the rest of its description by twenty.
s/\\/\\e/g
/^  -/ {
    s/^  ((-[a-z], )?--[a-z-]+)( [A-Z]+\b)? */.TP\n\\fB\1\\fI\3\\fR\n/
    s/-/\\-/g
    s/\n$//
    p
}
/^ {20}[^ ]/ {
    s/^ +/\\\&/
    s/-/\\-/g
    p
}
