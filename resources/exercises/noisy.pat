SNNS pattern definition file V3.2
generated at Sat Jan  2 12:58:33 2027


No. of patterns : 40
No. of input units : 4
No. of output units : 1

# snnslab 1 columns ["x1", "x2", "x3", "x4", "d"]
# Input pattern 1:
0.053 1.478 -0.357 1.436
# Output pattern 1:
-1
# Input pattern 2:
-0.479 -0.25 0.881 -0.481
# Output pattern 2:
1
# Input pattern 3:
0.785 -0.899 0.524 0.175
# Output pattern 3:
-1
# Input pattern 4:
-0.918 1.199 -0.345 -0.095
# Output pattern 4:
1
# Input pattern 5:
-1.375 -0.017 -0.668 -0.771
# Output pattern 5:
1
# Input pattern 6:
1.014 -1.124 -0.249 1.115
# Output pattern 6:
-1
# Input pattern 7:
1.43 1.263 0.146 -0.266
# Output pattern 7:
-1
# Input pattern 8:
-1.024 1.272 0.407 -0.958
# Output pattern 8:
1
# Input pattern 9:
0.871 1.175 0.059 0.364
# Output pattern 9:
-1
# Input pattern 10:
-1.33 -0.323 -0.612 -1.828
# Output pattern 10:
1
# Input pattern 11:
0.203 0.991 0.284 -0.001
# Output pattern 11:
1
# Input pattern 12:
0.598 0.027 -0.4 0.413
# Output pattern 12:
-1
# Input pattern 13:
-1.031 1.108 0.102 1.264
# Output pattern 13:
1
# Input pattern 14:
-1.249 1.244 -0.943 -0.936
# Output pattern 14:
1
# Input pattern 15:
-0.478 -1.577 0.606 0.191
# Output pattern 15:
-1
# Input pattern 16:
0.553 -0.778 -0.373 0.158
# Output pattern 16:
-1
# Input pattern 17:
0.707 1.975 -1.032 -0.052
# Output pattern 17:
-1
# Input pattern 18:
0.627 -1.29 1.185 -1.025
# Output pattern 18:
-1
# Input pattern 19:
-0.106 -0.434 0.942 -0.674
# Output pattern 19:
1
# Input pattern 20:
-0.357 -1.177 -0.08 -0.129
# Output pattern 20:
-1
# Input pattern 21:
0.035 -0.139 1.033 1.304
# Output pattern 21:
-1
# Input pattern 22:
1.195 -0.862 0.065 -0.4
# Output pattern 22:
-1
# Input pattern 23:
1.081 -0.943 -0.73 -1.334
# Output pattern 23:
-1
# Input pattern 24:
-0.936 0.833 0.097 -1.319
# Output pattern 24:
1
# Input pattern 25:
0.047 0.91 0.571 -0.41
# Output pattern 25:
1
# Input pattern 26:
-0.281 -0.548 -1.05 -0.581
# Output pattern 26:
-1
# Input pattern 27:
-0.318 -0.967 -0.481 0.485
# Output pattern 27:
-1
# Input pattern 28:
1.315 0.981 0.789 0.902
# Output pattern 28:
-1
# Input pattern 29:
-0.249 1.407 0.393 -0.264
# Output pattern 29:
1
# Input pattern 30:
-1.381 0.303 -0.539 -1.023
# Output pattern 30:
1
# Input pattern 31:
0.312 0.705 -1.059 0.145
# Output pattern 31:
-1
# Input pattern 32:
-0.956 -0.383 -0.801 1.038
# Output pattern 32:
-1
# Input pattern 33:
0.088 1.093 0.096 1.242
# Output pattern 33:
1
# Input pattern 34:
0.324 -0.688 -1.036 1.015
# Output pattern 34:
-1
# Input pattern 35:
-1.032 1.425 0.831 -0.511
# Output pattern 35:
1
# Input pattern 36:
0.815 -0.783 -0.466 -0.238
# Output pattern 36:
-1
# Input pattern 37:
-1.191 0.031 1.679 -0.629
# Output pattern 37:
1
# Input pattern 38:
2.046 0.069 -1.148 1.201
# Output pattern 38:
-1
# Input pattern 39:
-1.602 -0.336 1.825 -0.591
# Output pattern 39:
1
# Input pattern 40:
0.973 0.073 1.47 0.773
# Output pattern 40:
-1
