SNNS pattern definition file V3.2
generated at Thu Dec 31 13:40:37 2026


No. of patterns : 150
No. of input units : 2
No. of output units : 3

# snnslab 1 columns ["x", "y", "A", "B", "C"]
# Input pattern 1:
0.6189 0.1956
# Output pattern 1:
1 0 0
# Input pattern 2:
0.3472 0.6332
# Output pattern 2:
0 1 0
# Input pattern 3:
-0.3307 0.5029
# Output pattern 3:
0 0 1
# Input pattern 4:
-0.5865 -0.0961
# Output pattern 4:
1 0 0
# Input pattern 5:
0.3122 -0.738
# Output pattern 5:
0 1 0
# Input pattern 6:
-0.4122 -0.7622
# Output pattern 6:
0 0 1
# Input pattern 7:
0.4316 -0.015
# Output pattern 7:
1 0 0
# Input pattern 8:
0.3341 0.2965
# Output pattern 8:
0 1 0
# Input pattern 9:
-0.6479 0.7527
# Output pattern 9:
0 0 1
# Input pattern 10:
0.722 -0.0234
# Output pattern 10:
1 0 0
# Input pattern 11:
0.3407 0.5108
# Output pattern 11:
0 1 0
# Input pattern 12:
-0.2463 0.3244
# Output pattern 12:
0 0 1
# Input pattern 13:
0.6429 -0.0193
# Output pattern 13:
1 0 0
# Input pattern 14:
0.3592 0.5918
# Output pattern 14:
0 1 0
# Input pattern 15:
-0.3979 0.8587
# Output pattern 15:
0 0 1
# Input pattern 16:
-0.7982 -0.0115
# Output pattern 16:
1 0 0
# Input pattern 17:
0.3706 -0.365
# Output pattern 17:
0 1 0
# Input pattern 18:
-0.2826 -0.7996
# Output pattern 18:
0 0 1
# Input pattern 19:
0.4033 -0.0406
# Output pattern 19:
1 0 0
# Input pattern 20:
0.3274 0.8773
# Output pattern 20:
0 1 0
# Input pattern 21:
-0.4876 0.7473
# Output pattern 21:
0 0 1
# Input pattern 22:
0.7428 -0.2996
# Output pattern 22:
1 0 0
# Input pattern 23:
0.5237 0.7498
# Output pattern 23:
0 1 0
# Input pattern 24:
-0.4119 0.5165
# Output pattern 24:
0 0 1
# Input pattern 25:
-0.6772 -0.1654
# Output pattern 25:
1 0 0
# Input pattern 26:
0.276 -0.6012
# Output pattern 26:
0 1 0
# Input pattern 27:
-0.4089 -0.8641
# Output pattern 27:
0 0 1
# Input pattern 28:
-0.7341 -0.0845
# Output pattern 28:
1 0 0
# Input pattern 29:
0.3228 -0.3829
# Output pattern 29:
0 1 0
# Input pattern 30:
-0.2626 -0.4061
# Output pattern 30:
0 0 1
# Input pattern 31:
0.583 0.0478
# Output pattern 31:
1 0 0
# Input pattern 32:
0.0937 0.3964
# Output pattern 32:
0 1 0
# Input pattern 33:
-0.4374 0.5927
# Output pattern 33:
0 0 1
# Input pattern 34:
0.6483 -0.038
# Output pattern 34:
1 0 0
# Input pattern 35:
0.3211 0.4615
# Output pattern 35:
0 1 0
# Input pattern 36:
-0.6035 0.7034
# Output pattern 36:
0 0 1
# Input pattern 37:
-0.922 0.085
# Output pattern 37:
1 0 0
# Input pattern 38:
0.2338 -0.6053
# Output pattern 38:
0 1 0
# Input pattern 39:
-0.217 -0.381
# Output pattern 39:
0 0 1
# Input pattern 40:
-0.7344 -0.0675
# Output pattern 40:
1 0 0
# Input pattern 41:
0.3904 -0.5454
# Output pattern 41:
0 1 0
# Input pattern 42:
-0.0299 -0.6952
# Output pattern 42:
0 0 1
# Input pattern 43:
-0.4923 -0.0603
# Output pattern 43:
1 0 0
# Input pattern 44:
0.4726 -0.8033
# Output pattern 44:
0 1 0
# Input pattern 45:
-0.118 -0.7892
# Output pattern 45:
0 0 1
# Input pattern 46:
-0.9234 -0.0235
# Output pattern 46:
1 0 0
# Input pattern 47:
0.5403 -0.4844
# Output pattern 47:
0 1 0
# Input pattern 48:
-0.099 -0.4713
# Output pattern 48:
0 0 1
# Input pattern 49:
-0.7172 -0.2775
# Output pattern 49:
1 0 0
# Input pattern 50:
0.4382 -0.6588
# Output pattern 50:
0 1 0
# Input pattern 51:
-0.4832 -0.6875
# Output pattern 51:
0 0 1
# Input pattern 52:
0.9963 -0.0851
# Output pattern 52:
1 0 0
# Input pattern 53:
0.2941 0.729
# Output pattern 53:
0 1 0
# Input pattern 54:
-0.35 0.3744
# Output pattern 54:
0 0 1
# Input pattern 55:
0.5417 -0.0194
# Output pattern 55:
1 0 0
# Input pattern 56:
0.2331 0.7608
# Output pattern 56:
0 1 0
# Input pattern 57:
-0.638 0.613
# Output pattern 57:
0 0 1
# Input pattern 58:
-0.7048 -0.0835
# Output pattern 58:
1 0 0
# Input pattern 59:
0.3134 -0.4738
# Output pattern 59:
0 1 0
# Input pattern 60:
-0.1566 -0.382
# Output pattern 60:
0 0 1
# Input pattern 61:
-0.7926 -0.1202
# Output pattern 61:
1 0 0
# Input pattern 62:
0.1972 -0.5792
# Output pattern 62:
0 1 0
# Input pattern 63:
-0.4338 -0.6506
# Output pattern 63:
0 0 1
# Input pattern 64:
0.7223 -0.0305
# Output pattern 64:
1 0 0
# Input pattern 65:
0.2709 0.3831
# Output pattern 65:
0 1 0
# Input pattern 66:
-0.2195 0.6553
# Output pattern 66:
0 0 1
# Input pattern 67:
0.4851 -0.033
# Output pattern 67:
1 0 0
# Input pattern 68:
0.3059 0.556
# Output pattern 68:
0 1 0
# Input pattern 69:
-0.2387 0.4267
# Output pattern 69:
0 0 1
# Input pattern 70:
0.7466 -0.0974
# Output pattern 70:
1 0 0
# Input pattern 71:
0.3303 0.8585
# Output pattern 71:
0 1 0
# Input pattern 72:
-0.3335 0.4271
# Output pattern 72:
0 0 1
# Input pattern 73:
-0.3944 -0.133
# Output pattern 73:
1 0 0
# Input pattern 74:
0.4108 -0.5754
# Output pattern 74:
0 1 0
# Input pattern 75:
-0.2047 -0.4696
# Output pattern 75:
0 0 1
# Input pattern 76:
0.443 0.2411
# Output pattern 76:
1 0 0
# Input pattern 77:
0.358 0.8537
# Output pattern 77:
0 1 0
# Input pattern 78:
-0.4744 0.2969
# Output pattern 78:
0 0 1
# Input pattern 79:
-0.7842 -0.3775
# Output pattern 79:
1 0 0
# Input pattern 80:
0.5282 -0.5146
# Output pattern 80:
0 1 0
# Input pattern 81:
-0.2769 -0.9039
# Output pattern 81:
0 0 1
# Input pattern 82:
0.6213 -0.0472
# Output pattern 82:
1 0 0
# Input pattern 83:
0.5362 0.706
# Output pattern 83:
0 1 0
# Input pattern 84:
-0.3411 0.3847
# Output pattern 84:
0 0 1
# Input pattern 85:
0.8589 -0.0236
# Output pattern 85:
1 0 0
# Input pattern 86:
0.2679 0.6037
# Output pattern 86:
0 1 0
# Input pattern 87:
-0.5645 0.4154
# Output pattern 87:
0 0 1
# Input pattern 88:
0.8003 0.189
# Output pattern 88:
1 0 0
# Input pattern 89:
0.4437 0.7043
# Output pattern 89:
0 1 0
# Input pattern 90:
-0.3732 0.6687
# Output pattern 90:
0 0 1
# Input pattern 91:
-0.8327 -0.2206
# Output pattern 91:
1 0 0
# Input pattern 92:
0.227 -0.4238
# Output pattern 92:
0 1 0
# Input pattern 93:
-0.1945 -0.5994
# Output pattern 93:
0 0 1
# Input pattern 94:
0.4331 -0.0691
# Output pattern 94:
1 0 0
# Input pattern 95:
0.4487 0.4573
# Output pattern 95:
0 1 0
# Input pattern 96:
-0.2694 0.4516
# Output pattern 96:
0 0 1
# Input pattern 97:
0.8602 0.0291
# Output pattern 97:
1 0 0
# Input pattern 98:
0.642 0.737
# Output pattern 98:
0 1 0
# Input pattern 99:
-0.3913 0.341
# Output pattern 99:
0 0 1
# Input pattern 100:
-0.3887 -0.0974
# Output pattern 100:
1 0 0
# Input pattern 101:
0.6472 -0.6833
# Output pattern 101:
0 1 0
# Input pattern 102:
-0.4969 -0.8395
# Output pattern 102:
0 0 1
# Input pattern 103:
-0.6347 -0.2024
# Output pattern 103:
1 0 0
# Input pattern 104:
0.1708 -0.4989
# Output pattern 104:
0 1 0
# Input pattern 105:
-0.1768 -0.5693
# Output pattern 105:
0 0 1
# Input pattern 106:
-0.7832 0.2132
# Output pattern 106:
1 0 0
# Input pattern 107:
0.3493 -0.6917
# Output pattern 107:
0 1 0
# Input pattern 108:
-0.3122 -0.6331
# Output pattern 108:
0 0 1
# Input pattern 109:
0.5591 0.002
# Output pattern 109:
1 0 0
# Input pattern 110:
0.3257 0.7263
# Output pattern 110:
0 1 0
# Input pattern 111:
-0.3244 0.6195
# Output pattern 111:
0 0 1
# Input pattern 112:
-0.5953 -0.1035
# Output pattern 112:
1 0 0
# Input pattern 113:
0.5551 -0.7456
# Output pattern 113:
0 1 0
# Input pattern 114:
-0.1321 -0.6998
# Output pattern 114:
0 0 1
# Input pattern 115:
-0.8399 -0.2329
# Output pattern 115:
1 0 0
# Input pattern 116:
0.5194 -0.5361
# Output pattern 116:
0 1 0
# Input pattern 117:
-0.2382 -0.6873
# Output pattern 117:
0 0 1
# Input pattern 118:
0.8864 -0.2771
# Output pattern 118:
1 0 0
# Input pattern 119:
0.3514 0.7534
# Output pattern 119:
0 1 0
# Input pattern 120:
-0.524 0.7456
# Output pattern 120:
0 0 1
# Input pattern 121:
-0.7998 0.0024
# Output pattern 121:
1 0 0
# Input pattern 122:
0.4887 -0.612
# Output pattern 122:
0 1 0
# Input pattern 123:
-0.3451 -0.7158
# Output pattern 123:
0 0 1
# Input pattern 124:
-0.794 -0.1608
# Output pattern 124:
1 0 0
# Input pattern 125:
0.3956 -0.7273
# Output pattern 125:
0 1 0
# Input pattern 126:
-0.2766 -0.4492
# Output pattern 126:
0 0 1
# Input pattern 127:
0.9612 -0.0509
# Output pattern 127:
1 0 0
# Input pattern 128:
0.2144 0.431
# Output pattern 128:
0 1 0
# Input pattern 129:
-0.5729 0.4995
# Output pattern 129:
0 0 1
# Input pattern 130:
-0.7011 -0.2258
# Output pattern 130:
1 0 0
# Input pattern 131:
0.4217 -0.8351
# Output pattern 131:
0 1 0
# Input pattern 132:
-0.4147 -0.796
# Output pattern 132:
0 0 1
# Input pattern 133:
-0.9378 -0.2807
# Output pattern 133:
1 0 0
# Input pattern 134:
0.4962 -0.5884
# Output pattern 134:
0 1 0
# Input pattern 135:
-0.3745 -0.793
# Output pattern 135:
0 0 1
# Input pattern 136:
-0.7032 -0.1897
# Output pattern 136:
1 0 0
# Input pattern 137:
0.4329 -0.7232
# Output pattern 137:
0 1 0
# Input pattern 138:
-0.3072 -0.8679
# Output pattern 138:
0 0 1
# Input pattern 139:
0.929 0.0583
# Output pattern 139:
1 0 0
# Input pattern 140:
0.2931 0.7272
# Output pattern 140:
0 1 0
# Input pattern 141:
-0.5326 0.7908
# Output pattern 141:
0 0 1
# Input pattern 142:
0.906 0.0656
# Output pattern 142:
1 0 0
# Input pattern 143:
0.2243 0.588
# Output pattern 143:
0 1 0
# Input pattern 144:
-0.1923 0.6506
# Output pattern 144:
0 0 1
# Input pattern 145:
-0.6761 -0.1283
# Output pattern 145:
1 0 0
# Input pattern 146:
0.528 -0.6254
# Output pattern 146:
0 1 0
# Input pattern 147:
-0.151 -0.5159
# Output pattern 147:
0 0 1
# Input pattern 148:
0.7932 0.1147
# Output pattern 148:
1 0 0
# Input pattern 149:
0.3545 0.3481
# Output pattern 149:
0 1 0
# Input pattern 150:
-0.6255 0.6207
# Output pattern 150:
0 0 1
