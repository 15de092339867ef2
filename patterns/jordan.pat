SNNS pattern definition file V3.2
generated at Thu Dec 31 15:47:28 2026


No. of patterns : 36
No. of input units : 1
No. of output units : 1

# snnslab 1 columns ["x(t)", "x(t+1)"]
# Input pattern 1:
0.85
# Output pattern 1:
0.8031
# Input pattern 2:
0.8031
# Output pattern 2:
0.675
# Input pattern 3:
0.675
# Output pattern 3:
0.5
# Input pattern 4:
0.5
# Output pattern 4:
0.325
# Input pattern 5:
0.325
# Output pattern 5:
0.1969
# Input pattern 6:
0.1969
# Output pattern 6:
0.15
# Input pattern 7:
0.15
# Output pattern 7:
0.1969
# Input pattern 8:
0.1969
# Output pattern 8:
0.325
# Input pattern 9:
0.325
# Output pattern 9:
0.5
# Input pattern 10:
0.5
# Output pattern 10:
0.675
# Input pattern 11:
0.675
# Output pattern 11:
0.8031
# Input pattern 12:
0.8031
# Output pattern 12:
0.85
# Input pattern 13:
0.85
# Output pattern 13:
0.8031
# Input pattern 14:
0.8031
# Output pattern 14:
0.675
# Input pattern 15:
0.675
# Output pattern 15:
0.5
# Input pattern 16:
0.5
# Output pattern 16:
0.325
# Input pattern 17:
0.325
# Output pattern 17:
0.1969
# Input pattern 18:
0.1969
# Output pattern 18:
0.15
# Input pattern 19:
0.15
# Output pattern 19:
0.1969
# Input pattern 20:
0.1969
# Output pattern 20:
0.325
# Input pattern 21:
0.325
# Output pattern 21:
0.5
# Input pattern 22:
0.5
# Output pattern 22:
0.675
# Input pattern 23:
0.675
# Output pattern 23:
0.8031
# Input pattern 24:
0.8031
# Output pattern 24:
0.85
# Input pattern 25:
0.85
# Output pattern 25:
0.8031
# Input pattern 26:
0.8031
# Output pattern 26:
0.675
# Input pattern 27:
0.675
# Output pattern 27:
0.5
# Input pattern 28:
0.5
# Output pattern 28:
0.325
# Input pattern 29:
0.325
# Output pattern 29:
0.1969
# Input pattern 30:
0.1969
# Output pattern 30:
0.15
# Input pattern 31:
0.15
# Output pattern 31:
0.1969
# Input pattern 32:
0.1969
# Output pattern 32:
0.325
# Input pattern 33:
0.325
# Output pattern 33:
0.5
# Input pattern 34:
0.5
# Output pattern 34:
0.675
# Input pattern 35:
0.675
# Output pattern 35:
0.8031
# Input pattern 36:
0.8031
# Output pattern 36:
0.85
