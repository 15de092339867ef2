SNNS pattern definition file V3.2
generated at Thu Dec 31 11:11:10 2026


No. of patterns : 8
No. of input units : 3
No. of output units : 1

# Input pattern 1: 000
0 0 0
# Output pattern 1:
0
# Input pattern 2: 001
0 0 1
# Output pattern 2:
1
# Input pattern 3: 010
0 1 0
# Output pattern 3:
1
# Input pattern 4: 011
0 1 1
# Output pattern 4:
0
# Input pattern 5: 100
1 0 0
# Output pattern 5:
1
# Input pattern 6: 101
1 0 1
# Output pattern 6:
0
# Input pattern 7: 110
1 1 0
# Output pattern 7:
0
# Input pattern 8: 111
1 1 1
# Output pattern 8:
1
