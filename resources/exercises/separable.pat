SNNS pattern definition file V3.2
generated at Sat Jan  2 12:58:33 2027


No. of patterns : 40
No. of input units : 3
No. of output units : 1

# snnslab 1 columns ["x1", "x2", "x3", "d"]
# Input pattern 1:
0.035 1.351 -1.068
# Output pattern 1:
-1
# Input pattern 2:
1.346 -0.565 -0.23
# Output pattern 2:
1
# Input pattern 3:
0.983 -0.272 0.149
# Output pattern 3:
1
# Input pattern 4:
-1.417 0.761 0.114
# Output pattern 4:
-1
# Input pattern 5:
-0.511 0.865 -0.59
# Output pattern 5:
-1
# Input pattern 6:
-0.14 -1.098 -0.291
# Output pattern 6:
1
# Input pattern 7:
-0.89 -0.713 0.751
# Output pattern 7:
1
# Input pattern 8:
-0.659 -0.044 1.442
# Output pattern 8:
-1
# Input pattern 9:
1.385 0.674 0.124
# Output pattern 9:
1
# Input pattern 10:
-0.669 -1.018 1.41
# Output pattern 10:
1
# Input pattern 11:
0.048 -1.152 0.37
# Output pattern 11:
1
# Input pattern 12:
-1.381 0.086 -0.122
# Output pattern 12:
-1
# Input pattern 13:
-1.313 0.424 1.058
# Output pattern 13:
-1
# Input pattern 14:
0.279 -0.72 1.02
# Output pattern 14:
1
# Input pattern 15:
-1.056 0.959 0.55
# Output pattern 15:
-1
# Input pattern 16:
0.861 -0.925 0.907
# Output pattern 16:
1
# Input pattern 17:
-0.926 -1.255 1.066
# Output pattern 17:
1
# Input pattern 18:
-0.678 -1.479 0.437
# Output pattern 18:
1
# Input pattern 19:
-0.854 0.418 0.915
# Output pattern 19:
-1
# Input pattern 20:
1.391 -1.048 -0.053
# Output pattern 20:
1
# Input pattern 21:
1.184 -0.232 0.269
# Output pattern 21:
1
# Input pattern 22:
-1.427 0.52 1.257
# Output pattern 22:
-1
# Input pattern 23:
-0.763 0.806 -0.865
# Output pattern 23:
-1
# Input pattern 24:
0.994 -1.312 0.976
# Output pattern 24:
1
# Input pattern 25:
-1.006 -0.375 -0.55
# Output pattern 25:
1
# Input pattern 26:
0.574 -0.964 -0.311
# Output pattern 26:
1
# Input pattern 27:
-1.483 -0.713 -0.236
# Output pattern 27:
1
# Input pattern 28:
-1.182 0.399 -0.359
# Output pattern 28:
-1
# Input pattern 29:
0.676 0.462 -0.206
# Output pattern 29:
1
# Input pattern 30:
1.102 0.396 0.931
# Output pattern 30:
1
# Input pattern 31:
-0.475 0.131 -0.911
# Output pattern 31:
1
# Input pattern 32:
1.488 -0.77 -0.729
# Output pattern 32:
1
# Input pattern 33:
0.594 -1.114 -0.371
# Output pattern 33:
1
# Input pattern 34:
0.26 1.019 0.679
# Output pattern 34:
-1
# Input pattern 35:
-0.405 -0.155 -0.397
# Output pattern 35:
1
# Input pattern 36:
-1.171 -0.89 -0.649
# Output pattern 36:
1
# Input pattern 37:
-0.558 -0.561 0.23
# Output pattern 37:
1
# Input pattern 38:
0.569 0.001 -1.269
# Output pattern 38:
1
# Input pattern 39:
-0.035 -0.862 -1.102
# Output pattern 39:
1
# Input pattern 40:
0.806 0.077 -1.053
# Output pattern 40:
1
