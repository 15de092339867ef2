SNNS pattern definition file V3.2
generated at Sat Jan  2 12:58:33 2027


No. of patterns : 100
No. of input units : 4
No. of output units : 1

# snnslab 1 columns ["x1", "x2", "x3", "x4", "d"]
# Input pattern 1:
-0.847 -0.906 0.786 -1.243
# Output pattern 1:
1
# Input pattern 2:
0.141 1.326 -0.443 -1.859
# Output pattern 2:
1
# Input pattern 3:
-0.481 0.635 -0.012 -0.95
# Output pattern 3:
1
# Input pattern 4:
2.115 0.516 0.118 -0.86
# Output pattern 4:
-1
# Input pattern 5:
-0.461 1.058 0.24 0.708
# Output pattern 5:
1
# Input pattern 6:
-1.382 -1.179 -0.818 1.291
# Output pattern 6:
-1
# Input pattern 7:
0.704 0.867 0.493 0.109
# Output pattern 7:
1
# Input pattern 8:
-0.1 0.936 0.681 -0.678
# Output pattern 8:
1
# Input pattern 9:
1.489 0.227 0.801 -0.205
# Output pattern 9:
-1
# Input pattern 10:
1.138 0.231 0.413 -0.345
# Output pattern 10:
-1
# Input pattern 11:
1.211 0.959 -0.147 1.617
# Output pattern 11:
-1
# Input pattern 12:
0.815 0.803 -0.406 -0.735
# Output pattern 12:
1
# Input pattern 13:
-0.705 -1.802 0.53 -1.846
# Output pattern 13:
1
# Input pattern 14:
-1.279 0.865 -1.156 -0.844
# Output pattern 14:
1
# Input pattern 15:
0.006 0.426 -0.68 1.174
# Output pattern 15:
-1
# Input pattern 16:
1.32 0.62 0.271 -0.215
# Output pattern 16:
-1
# Input pattern 17:
1.426 -0.854 0.395 0.215
# Output pattern 17:
-1
# Input pattern 18:
-1.075 -0.731 1.055 0.964
# Output pattern 18:
1
# Input pattern 19:
-1.178 -0.327 -1.113 1.121
# Output pattern 19:
-1
# Input pattern 20:
-0.292 -1.449 1.626 -0.442
# Output pattern 20:
1
# Input pattern 21:
-0.39 -1.847 -0.829 -0.334
# Output pattern 21:
-1
# Input pattern 22:
0.241 -1.198 -1.642 -0.612
# Output pattern 22:
-1
# Input pattern 23:
1.093 2.386 -1.568 -1.191
# Output pattern 23:
-1
# Input pattern 24:
0.879 -0.863 1.377 0.083
# Output pattern 24:
-1
# Input pattern 25:
-1.485 -0.816 -0.254 0.402
# Output pattern 25:
1
# Input pattern 26:
0.03 0.813 0.878 0.14
# Output pattern 26:
1
# Input pattern 27:
0.74 -0.208 1.198 0.181
# Output pattern 27:
-1
# Input pattern 28:
0.932 -0.953 1.031 0.018
# Output pattern 28:
-1
# Input pattern 29:
0.788 -1.482 0.206 -0.477
# Output pattern 29:
-1
# Input pattern 30:
-0.942 -1.562 0.2 1.211
# Output pattern 30:
-1
# Input pattern 31:
-1.497 1.893 0.945 -1.056
# Output pattern 31:
1
# Input pattern 32:
1.635 -0.462 -1.117 -0.131
# Output pattern 32:
-1
# Input pattern 33:
-0.028 1.018 0.429 1.179
# Output pattern 33:
1
# Input pattern 34:
1.812 -0.59 0.236 0.063
# Output pattern 34:
-1
# Input pattern 35:
-0.752 0.743 1.601 -1.55
# Output pattern 35:
1
# Input pattern 36:
-0.342 1.03 -0.433 1.235
# Output pattern 36:
-1
# Input pattern 37:
-0.891 1.494 1.291 -2.319
# Output pattern 37:
1
# Input pattern 38:
0.87 0.938 1.105 -1.35
# Output pattern 38:
1
# Input pattern 39:
0.437 -0.48 -1.011 0.512
# Output pattern 39:
-1
# Input pattern 40:
-1.273 0.454 -0.504 -0.342
# Output pattern 40:
1
# Input pattern 41:
1.199 -1.049 0.345 -0.605
# Output pattern 41:
-1
# Input pattern 42:
-0.886 -0.381 -1.681 0.818
# Output pattern 42:
-1
# Input pattern 43:
0.061 1.006 -0.308 -1.59
# Output pattern 43:
1
# Input pattern 44:
1.12 -0.482 0.158 0.087
# Output pattern 44:
-1
# Input pattern 45:
-0.49 -1.394 -0.383 -0.293
# Output pattern 45:
-1
# Input pattern 46:
-0.961 -1.011 -1.715 0.442
# Output pattern 46:
-1
# Input pattern 47:
-0.125 -0.396 -0.181 -0.153
# Output pattern 47:
-1
# Input pattern 48:
-0.626 1.922 0.162 -0.979
# Output pattern 48:
1
# Input pattern 49:
-1.007 -1.355 -1.149 -0.181
# Output pattern 49:
-1
# Input pattern 50:
1.338 -0.125 -0.955 0.151
# Output pattern 50:
-1
# Input pattern 51:
-0.601 0.853 -1.149 -0.165
# Output pattern 51:
1
# Input pattern 52:
-0.346 -0.983 0.598 -1.016
# Output pattern 52:
1
# Input pattern 53:
0.405 -1.17 -1.741 0.078
# Output pattern 53:
-1
# Input pattern 54:
1.23 0.817 -0.45 0.946
# Output pattern 54:
-1
# Input pattern 55:
-1.176 -0.054 -0.725 -0.081
# Output pattern 55:
1
# Input pattern 56:
1.109 -1.26 -0.136 -1.204
# Output pattern 56:
-1
# Input pattern 57:
0.905 1.196 -0.397 -0.277
# Output pattern 57:
-1
# Input pattern 58:
-0.25 -0.676 -0.34 0.59
# Output pattern 58:
-1
# Input pattern 59:
-0.132 0.524 0.263 1.914
# Output pattern 59:
-1
# Input pattern 60:
1.056 -1.158 1.263 0.778
# Output pattern 60:
-1
# Input pattern 61:
0.145 0.082 -0.391 -1.222
# Output pattern 61:
-1
# Input pattern 62:
-0.833 0.441 1.242 0.65
# Output pattern 62:
1
# Input pattern 63:
1.257 0.882 0.383 -0.961
# Output pattern 63:
1
# Input pattern 64:
0.547 -1.693 0.12 -0.902
# Output pattern 64:
-1
# Input pattern 65:
0.073 -0.509 0.266 -1.021
# Output pattern 65:
1
# Input pattern 66:
-0.633 1.291 0.502 -0.711
# Output pattern 66:
1
# Input pattern 67:
-1.536 1.102 0.015 -0.273
# Output pattern 67:
1
# Input pattern 68:
1.419 -0.674 1.623 0.506
# Output pattern 68:
-1
# Input pattern 69:
0.954 0.346 0.935 0.959
# Output pattern 69:
-1
# Input pattern 70:
1.079 -1.291 -0.971 1.186
# Output pattern 70:
-1
# Input pattern 71:
-0.461 -0.996 0.64 1.181
# Output pattern 71:
-1
# Input pattern 72:
0.708 0.371 -0.1 0.746
# Output pattern 72:
-1
# Input pattern 73:
1.02 0.115 -1.299 -1.328
# Output pattern 73:
-1
# Input pattern 74:
-0.996 0.658 -1.087 -0.863
# Output pattern 74:
1
# Input pattern 75:
-0.135 -0.718 -0.259 1.539
# Output pattern 75:
-1
# Input pattern 76:
1.504 -1.616 1.512 -0.12
# Output pattern 76:
-1
# Input pattern 77:
-0.306 -0.502 1.476 0.165
# Output pattern 77:
1
# Input pattern 78:
0.63 0.58 0.424 -1.135
# Output pattern 78:
1
# Input pattern 79:
0.254 1.354 0.458 -1.078
# Output pattern 79:
1
# Input pattern 80:
-1.469 -0.684 0.592 -1.265
# Output pattern 80:
1
# Input pattern 81:
-1.137 -0.191 0.724 -0.235
# Output pattern 81:
1
# Input pattern 82:
0.392 -1.351 -0.416 0.642
# Output pattern 82:
-1
# Input pattern 83:
-0.921 -0.341 -1.468 1.103
# Output pattern 83:
-1
# Input pattern 84:
0.134 -1.271 -0.889 0.357
# Output pattern 84:
-1
# Input pattern 85:
-0.177 -0.609 -1.855 0.868
# Output pattern 85:
-1
# Input pattern 86:
0.711 0.703 -0.844 0.518
# Output pattern 86:
-1
# Input pattern 87:
-1.558 0.335 -2.093 -1.278
# Output pattern 87:
1
# Input pattern 88:
-0.552 -1.327 -0.306 0.734
# Output pattern 88:
-1
# Input pattern 89:
-0.585 0.858 1.958 -1.834
# Output pattern 89:
1
# Input pattern 90:
-0.434 0.265 0.397 -0.597
# Output pattern 90:
1
# Input pattern 91:
1.152 0.365 -1.092 0.235
# Output pattern 91:
-1
# Input pattern 92:
0.336 0.847 0.364 -1.433
# Output pattern 92:
1
# Input pattern 93:
0.942 -0.372 0.876 -1.564
# Output pattern 93:
1
# Input pattern 94:
1.359 1.171 -1.127 1.244
# Output pattern 94:
-1
# Input pattern 95:
0.879 0.824 1.149 0.143
# Output pattern 95:
-1
# Input pattern 96:
0.943 -0.269 -0.336 -0.463
# Output pattern 96:
-1
# Input pattern 97:
-1.636 0.793 1.306 0.368
# Output pattern 97:
1
# Input pattern 98:
-1.004 1.321 -0.925 -0.249
# Output pattern 98:
1
# Input pattern 99:
0.769 -0.597 1.182 0.481
# Output pattern 99:
-1
# Input pattern 100:
-1.014 -1.621 -0.98 0.056
# Output pattern 100:
-1
