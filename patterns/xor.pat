SNNS pattern definition file V3.2
generated at Thu Dec 31 10:43:42 2026


No. of patterns : 4
No. of input units : 2
No. of output units : 1

# Input pattern 1: 00
0 0
# Output pattern 1:
0
# Input pattern 2: 01
0 1
# Output pattern 2:
1
# Input pattern 3: 10
1 0
# Output pattern 3:
1
# Input pattern 4: 11
1 1
# Output pattern 4:
0
