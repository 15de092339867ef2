SNNS pattern definition file V3.2
generated at Thu Dec 31 10:43:42 2026


No. of patterns : 16
No. of input units : 4
No. of output units : 1

# Input pattern 1: 0000
0 0 0 0
# Output pattern 1:
0
# Input pattern 2: 0001
0 0 0 1
# Output pattern 2:
1
# Input pattern 3: 0010
0 0 1 0
# Output pattern 3:
1
# Input pattern 4: 0011
0 0 1 1
# Output pattern 4:
0
# Input pattern 5: 0100
0 1 0 0
# Output pattern 5:
1
# Input pattern 6: 0101
0 1 0 1
# Output pattern 6:
0
# Input pattern 7: 0110
0 1 1 0
# Output pattern 7:
0
# Input pattern 8: 0111
0 1 1 1
# Output pattern 8:
1
# Input pattern 9: 1000
1 0 0 0
# Output pattern 9:
1
# Input pattern 10: 1001
1 0 0 1
# Output pattern 10:
0
# Input pattern 11: 1010
1 0 1 0
# Output pattern 11:
0
# Input pattern 12: 1011
1 0 1 1
# Output pattern 12:
1
# Input pattern 13: 1100
1 1 0 0
# Output pattern 13:
0
# Input pattern 14: 1101
1 1 0 1
# Output pattern 14:
1
# Input pattern 15: 1110
1 1 1 0
# Output pattern 15:
1
# Input pattern 16: 1111
1 1 1 1
# Output pattern 16:
0
