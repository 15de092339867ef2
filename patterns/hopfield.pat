SNNS pattern definition file V3.2
generated at Thu Dec 31 12:41:33 2026


No. of patterns : 4
No. of input units : 35
No. of output units : 0

# Input pattern 1: A
-1 -1 1 -1 -1 -1 1 -1 1 -1
1 -1 -1 -1 1 1 -1 -1 -1 1
1 1 1 1 1 1 -1 -1 -1 1
1 -1 -1 -1 1
# Input pattern 2: C
-1 1 1 1 1 1 -1 -1 -1 -1
1 -1 -1 -1 -1 1 -1 -1 -1 -1
1 -1 -1 -1 -1 1 -1 -1 -1 -1
-1 1 1 1 1
# Input pattern 3: T
1 1 1 1 1 -1 -1 1 -1 -1
-1 -1 1 -1 -1 -1 -1 1 -1 -1
-1 -1 1 -1 -1 -1 -1 1 -1 -1
-1 -1 1 -1 -1
# Input pattern 4: X
1 -1 -1 -1 1 1 -1 -1 -1 1
-1 1 -1 1 -1 -1 -1 1 -1 -1
-1 1 -1 1 -1 1 -1 -1 -1 1
1 -1 -1 -1 1
