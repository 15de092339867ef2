SNNS pattern definition file V3.2
generated at Sat Jan  2 12:58:33 2027


No. of patterns : 100
No. of input units : 3
No. of output units : 1

# snnslab 1 columns ["x1", "x2", "x3", "d"]
# Input pattern 1:
-1.224 0.3 0.686
# Output pattern 1:
-1
# Input pattern 2:
-0.936 -1.335 -0.675
# Output pattern 2:
1
# Input pattern 3:
0.472 0.187 -1.05
# Output pattern 3:
1
# Input pattern 4:
0.4 1.402 0.549
# Output pattern 4:
-1
# Input pattern 5:
-0.325 -0.938 -0.462
# Output pattern 5:
1
# Input pattern 6:
0.033 1.174 0.827
# Output pattern 6:
-1
# Input pattern 7:
-0.546 1.273 -0.087
# Output pattern 7:
-1
# Input pattern 8:
0.581 -1.178 -1.186
# Output pattern 8:
1
# Input pattern 9:
-0.894 1.153 0.539
# Output pattern 9:
-1
# Input pattern 10:
1.048 0.433 -0.28
# Output pattern 10:
1
# Input pattern 11:
-0.185 1.177 0.341
# Output pattern 11:
-1
# Input pattern 12:
0.988 -0.006 0.578
# Output pattern 12:
1
# Input pattern 13:
-0.483 0.068 -0.851
# Output pattern 13:
1
# Input pattern 14:
-1.198 -1.384 0.606
# Output pattern 14:
1
# Input pattern 15:
-0.131 1.193 1.006
# Output pattern 15:
-1
# Input pattern 16:
-0.345 1.421 0.276
# Output pattern 16:
-1
# Input pattern 17:
0.798 -0.278 -0.911
# Output pattern 17:
1
# Input pattern 18:
-0.985 -0.956 0.311
# Output pattern 18:
1
# Input pattern 19:
-1.162 -1.44 0.999
# Output pattern 19:
1
# Input pattern 20:
0.751 0.223 0.352
# Output pattern 20:
1
# Input pattern 21:
0.02 1.394 -0.82
# Output pattern 21:
-1
# Input pattern 22:
0.567 0.165 -1.374
# Output pattern 22:
1
# Input pattern 23:
-0.612 1.282 0.854
# Output pattern 23:
-1
# Input pattern 24:
-1.462 -0.61 -1.471
# Output pattern 24:
1
# Input pattern 25:
0.982 -1.169 -1.328
# Output pattern 25:
1
# Input pattern 26:
1.446 -0.162 -0.545
# Output pattern 26:
1
# Input pattern 27:
0.07 -1.48 -1.056
# Output pattern 27:
1
# Input pattern 28:
-0.87 -0.178 -0.593
# Output pattern 28:
1
# Input pattern 29:
0.34 -0.644 1.229
# Output pattern 29:
1
# Input pattern 30:
1.386 -1.322 -0.873
# Output pattern 30:
1
# Input pattern 31:
-1.342 1.43 0.344
# Output pattern 31:
-1
# Input pattern 32:
-1.242 -0.735 0.362
# Output pattern 32:
1
# Input pattern 33:
0.972 0.14 0.877
# Output pattern 33:
1
# Input pattern 34:
-0.282 1.423 0.315
# Output pattern 34:
-1
# Input pattern 35:
1.403 -1.368 1.148
# Output pattern 35:
1
# Input pattern 36:
0.178 0.641 -0.922
# Output pattern 36:
1
# Input pattern 37:
0.146 -0.632 -1.184
# Output pattern 37:
1
# Input pattern 38:
-1.49 1.221 0.513
# Output pattern 38:
-1
# Input pattern 39:
-0.885 -0.727 -0.103
# Output pattern 39:
1
# Input pattern 40:
0.955 -1.147 1.403
# Output pattern 40:
1
# Input pattern 41:
1.332 -0.766 0.422
# Output pattern 41:
1
# Input pattern 42:
1.382 0.632 0.715
# Output pattern 42:
1
# Input pattern 43:
1.418 -0.697 -0.722
# Output pattern 43:
1
# Input pattern 44:
-0.232 -0.614 0.453
# Output pattern 44:
1
# Input pattern 45:
1.355 -1.039 0.054
# Output pattern 45:
1
# Input pattern 46:
0.533 -0.02 1.241
# Output pattern 46:
1
# Input pattern 47:
-0.913 -1.303 0.988
# Output pattern 47:
1
# Input pattern 48:
1.388 -1.458 0.868
# Output pattern 48:
1
# Input pattern 49:
0.644 -0.788 -1.272
# Output pattern 49:
1
# Input pattern 50:
0.736 -1.373 0.599
# Output pattern 50:
1
# Input pattern 51:
-0.929 -0.079 -0.955
# Output pattern 51:
1
# Input pattern 52:
0.897 0.344 -0.651
# Output pattern 52:
1
# Input pattern 53:
1.419 -0.464 0.514
# Output pattern 53:
1
# Input pattern 54:
0.7 -0.704 -1.465
# Output pattern 54:
1
# Input pattern 55:
1.467 1.39 1.464
# Output pattern 55:
-1
# Input pattern 56:
-0.806 -1.304 -0.994
# Output pattern 56:
1
# Input pattern 57:
-0.425 -1.236 -1.048
# Output pattern 57:
1
# Input pattern 58:
-1.366 0.369 -0.022
# Output pattern 58:
-1
# Input pattern 59:
0.477 1.298 -0.44
# Output pattern 59:
-1
# Input pattern 60:
0.435 -0.843 1.32
# Output pattern 60:
1
# Input pattern 61:
0.353 -1.024 -0.729
# Output pattern 61:
1
# Input pattern 62:
-1.023 -0.963 -0.58
# Output pattern 62:
1
# Input pattern 63:
0.969 -0.129 -0.668
# Output pattern 63:
1
# Input pattern 64:
-0.243 -0.698 0.701
# Output pattern 64:
1
# Input pattern 65:
-1.324 -0.632 -0.53
# Output pattern 65:
1
# Input pattern 66:
-0.955 0.714 -0.959
# Output pattern 66:
-1
# Input pattern 67:
-0.599 -1.331 0.767
# Output pattern 67:
1
# Input pattern 68:
1.012 -0.453 1.041
# Output pattern 68:
1
# Input pattern 69:
-0.183 -0.835 1.181
# Output pattern 69:
1
# Input pattern 70:
-0.593 1.336 -1.173
# Output pattern 70:
-1
# Input pattern 71:
-0.465 -0.023 -1.289
# Output pattern 71:
1
# Input pattern 72:
-0.112 -0.79 -1.004
# Output pattern 72:
1
# Input pattern 73:
-1.136 0.942 0.56
# Output pattern 73:
-1
# Input pattern 74:
-0.362 -0.325 0.685
# Output pattern 74:
1
# Input pattern 75:
0.312 1.248 1.258
# Output pattern 75:
-1
# Input pattern 76:
1.359 0.829 -1.108
# Output pattern 76:
1
# Input pattern 77:
0.942 1.253 0.95
# Output pattern 77:
-1
# Input pattern 78:
-0.471 -0.396 -0.77
# Output pattern 78:
1
# Input pattern 79:
-1.333 -0.084 1.051
# Output pattern 79:
-1
# Input pattern 80:
0.477 -0.83 0.909
# Output pattern 80:
1
# Input pattern 81:
-0.397 1.17 -0.521
# Output pattern 81:
-1
# Input pattern 82:
-1.224 0.69 -1.177
# Output pattern 82:
-1
# Input pattern 83:
1.111 -0.264 0.84
# Output pattern 83:
1
# Input pattern 84:
-1.342 0.132 0.531
# Output pattern 84:
-1
# Input pattern 85:
-0.588 -0.404 0.359
# Output pattern 85:
1
# Input pattern 86:
-1.11 -0.946 0.844
# Output pattern 86:
1
# Input pattern 87:
0.648 -0.137 -0.654
# Output pattern 87:
1
# Input pattern 88:
0.577 -0.096 -0.565
# Output pattern 88:
1
# Input pattern 89:
1.124 -0.894 0.913
# Output pattern 89:
1
# Input pattern 90:
0.745 1.143 1.262
# Output pattern 90:
-1
# Input pattern 91:
-0.734 -1.008 1.189
# Output pattern 91:
1
# Input pattern 92:
-0.889 -0.834 0.916
# Output pattern 92:
1
# Input pattern 93:
1.398 1.034 0.05
# Output pattern 93:
1
# Input pattern 94:
-0.373 1.466 0.708
# Output pattern 94:
-1
# Input pattern 95:
0.387 -1.467 -0.914
# Output pattern 95:
1
# Input pattern 96:
-1.46 1.221 -0.791
# Output pattern 96:
-1
# Input pattern 97:
0.14 1.349 1.092
# Output pattern 97:
-1
# Input pattern 98:
-0.765 1.249 -0.302
# Output pattern 98:
-1
# Input pattern 99:
0.069 -0.525 1.5
# Output pattern 99:
1
# Input pattern 100:
-0.579 0.712 0.36
# Output pattern 100:
-1
