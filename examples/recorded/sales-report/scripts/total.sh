#!/bin/sh
# Prints the sum of the second column of a CSV file that has a header.
awk -F, 'NR > 1 { sum += $2 } END { print "total", sum }' "$1"
