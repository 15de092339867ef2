SNNS pattern definition file V3.2
generated at Thu Dec 31 13:40:37 2026


No. of patterns : 194
No. of input units : 2
No. of output units : 2

# Input pattern 1:
0 0.5
# Output pattern 1:
1 0
# Input pattern 2:
0 -0.5
# Output pattern 2:
0 1
# Input pattern 3:
-0.0707 0.537
# Output pattern 3:
1 0
# Input pattern 4:
0.0707 -0.537
# Output pattern 4:
0 1
# Input pattern 5:
-0.151 0.5635
# Output pattern 5:
1 0
# Input pattern 6:
0.151 -0.5635
# Output pattern 6:
0 1
# Input pattern 7:
-0.2392 0.5774
# Output pattern 7:
1 0
# Input pattern 8:
0.2392 -0.5774
# Output pattern 8:
0 1
# Input pattern 9:
-0.3333 0.5774
# Output pattern 9:
1 0
# Input pattern 10:
0.3333 -0.5774
# Output pattern 10:
0 1
# Input pattern 11:
-0.4312 0.562
# Output pattern 11:
1 0
# Input pattern 12:
0.4312 -0.562
# Output pattern 12:
0 1
# Input pattern 13:
-0.5303 0.5303
# Output pattern 13:
1 0
# Input pattern 14:
0.5303 -0.5303
# Output pattern 14:
0 1
# Input pattern 15:
-0.6281 0.4819
# Output pattern 15:
1 0
# Input pattern 16:
0.6281 -0.4819
# Output pattern 16:
0 1
# Input pattern 17:
-0.7217 0.4167
# Output pattern 17:
1 0
# Input pattern 18:
0.7217 -0.4167
# Output pattern 18:
0 1
# Input pattern 19:
-0.8084 0.3348
# Output pattern 19:
1 0
# Input pattern 20:
0.8084 -0.3348
# Output pattern 20:
0 1
# Input pattern 21:
-0.8854 0.2373
# Output pattern 21:
1 0
# Input pattern 22:
0.8854 -0.2373
# Output pattern 22:
0 1
# Input pattern 23:
-0.9501 0.1251
# Output pattern 23:
1 0
# Input pattern 24:
0.9501 -0.1251
# Output pattern 24:
0 1
# Input pattern 25:
-1 0
# Output pattern 25:
1 0
# Input pattern 26:
1 0
# Output pattern 26:
0 1
# Input pattern 27:
-1.0328 -0.136
# Output pattern 27:
1 0
# Input pattern 28:
1.0328 0.136
# Output pattern 28:
0 1
# Input pattern 29:
-1.0464 -0.2804
# Output pattern 29:
1 0
# Input pattern 30:
1.0464 0.2804
# Output pattern 30:
0 1
# Input pattern 31:
-1.0394 -0.4305
# Output pattern 31:
1 0
# Input pattern 32:
1.0394 0.4305
# Output pattern 32:
0 1
# Input pattern 33:
-1.0104 -0.5833
# Output pattern 33:
1 0
# Input pattern 34:
1.0104 0.5833
# Output pattern 34:
0 1
# Input pattern 35:
-0.9586 -0.7356
# Output pattern 35:
1 0
# Input pattern 36:
0.9586 0.7356
# Output pattern 36:
0 1
# Input pattern 37:
-0.8839 -0.8839
# Output pattern 37:
1 0
# Input pattern 38:
0.8839 0.8839
# Output pattern 38:
0 1
# Input pattern 39:
-0.7863 -1.0247
# Output pattern 39:
1 0
# Input pattern 40:
0.7863 1.0247
# Output pattern 40:
0 1
# Input pattern 41:
-0.6667 -1.1547
# Output pattern 41:
1 0
# Input pattern 42:
0.6667 1.1547
# Output pattern 42:
0 1
# Input pattern 43:
-0.5262 -1.2703
# Output pattern 43:
1 0
# Input pattern 44:
0.5262 1.2703
# Output pattern 44:
0 1
# Input pattern 45:
-0.3667 -1.3684
# Output pattern 45:
1 0
# Input pattern 46:
0.3667 1.3684
# Output pattern 46:
0 1
# Input pattern 47:
-0.1904 -1.4459
# Output pattern 47:
1 0
# Input pattern 48:
0.1904 1.4459
# Output pattern 48:
0 1
# Input pattern 49:
0 -1.5
# Output pattern 49:
1 0
# Input pattern 50:
0 1.5
# Output pattern 50:
0 1
# Input pattern 51:
0.2012 -1.5285
# Output pattern 51:
1 0
# Input pattern 52:
-0.2012 1.5285
# Output pattern 52:
0 1
# Input pattern 53:
0.4098 -1.5294
# Output pattern 53:
1 0
# Input pattern 54:
-0.4098 1.5294
# Output pattern 54:
0 1
# Input pattern 55:
0.6219 -1.5013
# Output pattern 55:
1 0
# Input pattern 56:
-0.6219 1.5013
# Output pattern 56:
0 1
# Input pattern 57:
0.8333 -1.4434
# Output pattern 57:
1 0
# Input pattern 58:
-0.8333 1.4434
# Output pattern 58:
0 1
# Input pattern 59:
1.04 -1.3553
# Output pattern 59:
1 0
# Input pattern 60:
-1.04 1.3553
# Output pattern 60:
0 1
# Input pattern 61:
1.2374 -1.2374
# Output pattern 61:
1 0
# Input pattern 62:
-1.2374 1.2374
# Output pattern 62:
0 1
# Input pattern 63:
1.4214 -1.0907
# Output pattern 63:
1 0
# Input pattern 64:
-1.4214 1.0907
# Output pattern 64:
0 1
# Input pattern 65:
1.5877 -0.9167
# Output pattern 65:
1 0
# Input pattern 66:
-1.5877 0.9167
# Output pattern 66:
0 1
# Input pattern 67:
1.7323 -0.7175
# Output pattern 67:
1 0
# Input pattern 68:
-1.7323 0.7175
# Output pattern 68:
0 1
# Input pattern 69:
1.8514 -0.4961
# Output pattern 69:
1 0
# Input pattern 70:
-1.8514 0.4961
# Output pattern 70:
0 1
# Input pattern 71:
1.9416 -0.2556
# Output pattern 71:
1 0
# Input pattern 72:
-1.9416 0.2556
# Output pattern 72:
0 1
# Input pattern 73:
2 0
# Output pattern 73:
1 0
# Input pattern 74:
-2 0
# Output pattern 74:
0 1
# Input pattern 75:
2.0242 0.2665
# Output pattern 75:
1 0
# Input pattern 76:
-2.0242 -0.2665
# Output pattern 76:
0 1
# Input pattern 77:
2.0123 0.5392
# Output pattern 77:
1 0
# Input pattern 78:
-2.0123 -0.5392
# Output pattern 78:
0 1
# Input pattern 79:
1.9632 0.8132
# Output pattern 79:
1 0
# Input pattern 80:
-1.9632 -0.8132
# Output pattern 80:
0 1
# Input pattern 81:
1.8764 1.0833
# Output pattern 81:
1 0
# Input pattern 82:
-1.8764 -1.0833
# Output pattern 82:
0 1
# Input pattern 83:
1.752 1.3443
# Output pattern 83:
1 0
# Input pattern 84:
-1.752 -1.3443
# Output pattern 84:
0 1
# Input pattern 85:
1.591 1.591
# Output pattern 85:
1 0
# Input pattern 86:
-1.591 -1.591
# Output pattern 86:
0 1
# Input pattern 87:
1.3951 1.8181
# Output pattern 87:
1 0
# Input pattern 88:
-1.3951 -1.8181
# Output pattern 88:
0 1
# Input pattern 89:
1.1667 2.0207
# Output pattern 89:
1 0
# Input pattern 90:
-1.1667 -2.0207
# Output pattern 90:
0 1
# Input pattern 91:
0.9089 2.1942
# Output pattern 91:
1 0
# Input pattern 92:
-0.9089 -2.1942
# Output pattern 92:
0 1
# Input pattern 93:
0.6255 2.3343
# Output pattern 93:
1 0
# Input pattern 94:
-0.6255 -2.3343
# Output pattern 94:
0 1
# Input pattern 95:
0.3209 2.4373
# Output pattern 95:
1 0
# Input pattern 96:
-0.3209 -2.4373
# Output pattern 96:
0 1
# Input pattern 97:
0 2.5
# Output pattern 97:
1 0
# Input pattern 98:
0 -2.5
# Output pattern 98:
0 1
# Input pattern 99:
-0.3318 2.5199
# Output pattern 99:
1 0
# Input pattern 100:
0.3318 -2.5199
# Output pattern 100:
0 1
# Input pattern 101:
-0.6686 2.4953
# Output pattern 101:
1 0
# Input pattern 102:
0.6686 -2.4953
# Output pattern 102:
0 1
# Input pattern 103:
-1.0045 2.4252
# Output pattern 103:
1 0
# Input pattern 104:
1.0045 -2.4252
# Output pattern 104:
0 1
# Input pattern 105:
-1.3333 2.3094
# Output pattern 105:
1 0
# Input pattern 106:
1.3333 -2.3094
# Output pattern 106:
0 1
# Input pattern 107:
-1.6487 2.1487
# Output pattern 107:
1 0
# Input pattern 108:
1.6487 -2.1487
# Output pattern 108:
0 1
# Input pattern 109:
-1.9445 1.9445
# Output pattern 109:
1 0
# Input pattern 110:
1.9445 -1.9445
# Output pattern 110:
0 1
# Input pattern 111:
-2.2148 1.6995
# Output pattern 111:
1 0
# Input pattern 112:
2.2148 -1.6995
# Output pattern 112:
0 1
# Input pattern 113:
-2.4537 1.4167
# Output pattern 113:
1 0
# Input pattern 114:
2.4537 -1.4167
# Output pattern 114:
0 1
# Input pattern 115:
-2.6562 1.1002
# Output pattern 115:
1 0
# Input pattern 116:
2.6562 -1.1002
# Output pattern 116:
0 1
# Input pattern 117:
-2.8173 0.7549
# Output pattern 117:
1 0
# Input pattern 118:
2.8173 -0.7549
# Output pattern 118:
0 1
# Input pattern 119:
-2.933 0.3861
# Output pattern 119:
1 0
# Input pattern 120:
2.933 -0.3861
# Output pattern 120:
0 1
# Input pattern 121:
-3 0
# Output pattern 121:
1 0
# Input pattern 122:
3 0
# Output pattern 122:
0 1
# Input pattern 123:
-3.0156 -0.397
# Output pattern 123:
1 0
# Input pattern 124:
3.0156 0.397
# Output pattern 124:
0 1
# Input pattern 125:
-2.9783 -0.798
# Output pattern 125:
1 0
# Input pattern 126:
2.9783 0.798
# Output pattern 126:
0 1
# Input pattern 127:
-2.8871 -1.1959
# Output pattern 127:
1 0
# Input pattern 128:
2.8871 1.1959
# Output pattern 128:
0 1
# Input pattern 129:
-2.7424 -1.5833
# Output pattern 129:
1 0
# Input pattern 130:
2.7424 1.5833
# Output pattern 130:
0 1
# Input pattern 131:
-2.5453 -1.9531
# Output pattern 131:
1 0
# Input pattern 132:
2.5453 1.9531
# Output pattern 132:
0 1
# Input pattern 133:
-2.2981 -2.2981
# Output pattern 133:
1 0
# Input pattern 134:
2.2981 2.2981
# Output pattern 134:
0 1
# Input pattern 135:
-2.0038 -2.6115
# Output pattern 135:
1 0
# Input pattern 136:
2.0038 2.6115
# Output pattern 136:
0 1
# Input pattern 137:
-1.6667 -2.8868
# Output pattern 137:
1 0
# Input pattern 138:
1.6667 2.8868
# Output pattern 138:
0 1
# Input pattern 139:
-1.2916 -3.1181
# Output pattern 139:
1 0
# Input pattern 140:
1.2916 3.1181
# Output pattern 140:
0 1
# Input pattern 141:
-0.8843 -3.3002
# Output pattern 141:
1 0
# Input pattern 142:
0.8843 3.3002
# Output pattern 142:
0 1
# Input pattern 143:
-0.4514 -3.4287
# Output pattern 143:
1 0
# Input pattern 144:
0.4514 3.4287
# Output pattern 144:
0 1
# Input pattern 145:
0 -3.5
# Output pattern 145:
1 0
# Input pattern 146:
0 3.5
# Output pattern 146:
0 1
# Input pattern 147:
0.4623 -3.5114
# Output pattern 147:
1 0
# Input pattern 148:
-0.4623 3.5114
# Output pattern 148:
0 1
# Input pattern 149:
0.9274 -3.4612
# Output pattern 149:
1 0
# Input pattern 150:
-0.9274 3.4612
# Output pattern 150:
0 1
# Input pattern 151:
1.3872 -3.3491
# Output pattern 151:
1 0
# Input pattern 152:
-1.3872 3.3491
# Output pattern 152:
0 1
# Input pattern 153:
1.8333 -3.1754
# Output pattern 153:
1 0
# Input pattern 154:
-1.8333 3.1754
# Output pattern 154:
0 1
# Input pattern 155:
2.2575 -2.942
# Output pattern 155:
1 0
# Input pattern 156:
-2.2575 2.942
# Output pattern 156:
0 1
# Input pattern 157:
2.6517 -2.6517
# Output pattern 157:
1 0
# Input pattern 158:
-2.6517 2.6517
# Output pattern 158:
0 1
# Input pattern 159:
3.0081 -2.3082
# Output pattern 159:
1 0
# Input pattern 160:
-3.0081 2.3082
# Output pattern 160:
0 1
# Input pattern 161:
3.3198 -1.9167
# Output pattern 161:
1 0
# Input pattern 162:
-3.3198 1.9167
# Output pattern 162:
0 1
# Input pattern 163:
3.58 -1.4829
# Output pattern 163:
1 0
# Input pattern 164:
-3.58 1.4829
# Output pattern 164:
0 1
# Input pattern 165:
3.7832 -1.0137
# Output pattern 165:
1 0
# Input pattern 166:
-3.7832 1.0137
# Output pattern 166:
0 1
# Input pattern 167:
3.9245 -0.5167
# Output pattern 167:
1 0
# Input pattern 168:
-3.9245 0.5167
# Output pattern 168:
0 1
# Input pattern 169:
4 0
# Output pattern 169:
1 0
# Input pattern 170:
-4 0
# Output pattern 170:
0 1
# Input pattern 171:
4.0071 0.5275
# Output pattern 171:
1 0
# Input pattern 172:
-4.0071 -0.5275
# Output pattern 172:
0 1
# Input pattern 173:
3.9442 1.0568
# Output pattern 173:
1 0
# Input pattern 174:
-3.9442 -1.0568
# Output pattern 174:
0 1
# Input pattern 175:
3.811 1.5786
# Output pattern 175:
1 0
# Input pattern 176:
-3.811 -1.5786
# Output pattern 176:
0 1
# Input pattern 177:
3.6084 2.0833
# Output pattern 177:
1 0
# Input pattern 178:
-3.6084 -2.0833
# Output pattern 178:
0 1
# Input pattern 179:
3.3387 2.5619
# Output pattern 179:
1 0
# Input pattern 180:
-3.3387 -2.5619
# Output pattern 180:
0 1
# Input pattern 181:
3.0052 3.0052
# Output pattern 181:
1 0
# Input pattern 182:
-3.0052 -3.0052
# Output pattern 182:
0 1
# Input pattern 183:
2.6126 3.4048
# Output pattern 183:
1 0
# Input pattern 184:
-2.6126 -3.4048
# Output pattern 184:
0 1
# Input pattern 185:
2.1667 3.7528
# Output pattern 185:
1 0
# Input pattern 186:
-2.1667 -3.7528
# Output pattern 186:
0 1
# Input pattern 187:
1.6742 4.042
# Output pattern 187:
1 0
# Input pattern 188:
-1.6742 -4.042
# Output pattern 188:
0 1
# Input pattern 189:
1.1431 4.2662
# Output pattern 189:
1 0
# Input pattern 190:
-1.1431 -4.2662
# Output pattern 190:
0 1
# Input pattern 191:
0.5819 4.4202
# Output pattern 191:
1 0
# Input pattern 192:
-0.5819 -4.4202
# Output pattern 192:
0 1
# Input pattern 193:
0 4.5
# Output pattern 193:
1 0
# Input pattern 194:
0 -4.5
# Output pattern 194:
0 1
