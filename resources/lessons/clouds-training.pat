SNNS pattern definition file V3.2
generated at Thu Dec 31 15:47:28 2026


No. of patterns : 180
No. of input units : 2
No. of output units : 3

# snnslab 1 columns ["x", "y", "A", "B", "C"]
# Input pattern 1:
0.8323 0.1664
# Output pattern 1:
1 0 0
# Input pattern 2:
0.7391 0.3651
# Output pattern 2:
0 1 0
# Input pattern 3:
0.4881 0.2326
# Output pattern 3:
0 0 1
# Input pattern 4:
0.88 0.3112
# Output pattern 4:
1 0 0
# Input pattern 5:
0.5328 0.4809
# Output pattern 5:
0 1 0
# Input pattern 6:
0.5771 0.1743
# Output pattern 6:
0 0 1
# Input pattern 7:
0.9824 0.3169
# Output pattern 7:
1 0 0
# Input pattern 8:
0.3649 0.3892
# Output pattern 8:
0 1 0
# Input pattern 9:
0.4667 0.0102
# Output pattern 9:
0 0 1
# Input pattern 10:
0.8741 0.2834
# Output pattern 10:
1 0 0
# Input pattern 11:
0.4981 0.5753
# Output pattern 11:
0 1 0
# Input pattern 12:
0.3429 0.1754
# Output pattern 12:
0 0 1
# Input pattern 13:
0.9672 0.4756
# Output pattern 13:
1 0 0
# Input pattern 14:
0.4322 0.5269
# Output pattern 14:
0 1 0
# Input pattern 15:
0.5228 0.0432
# Output pattern 15:
0 0 1
# Input pattern 16:
0.9376 0.3084
# Output pattern 16:
1 0 0
# Input pattern 17:
0.5921 0.5578
# Output pattern 17:
0 1 0
# Input pattern 18:
0.1425 0.1294
# Output pattern 18:
0 0 1
# Input pattern 19:
0.8548 0.5292
# Output pattern 19:
1 0 0
# Input pattern 20:
0.6108 0.5788
# Output pattern 20:
0 1 0
# Input pattern 21:
0.425 0.0902
# Output pattern 21:
0 0 1
# Input pattern 22:
0.9328 0.3306
# Output pattern 22:
1 0 0
# Input pattern 23:
0.5622 0.7529
# Output pattern 23:
0 1 0
# Input pattern 24:
0.4272 0.1441
# Output pattern 24:
0 0 1
# Input pattern 25:
0.9105 0.3972
# Output pattern 25:
1 0 0
# Input pattern 26:
0.5795 0.5365
# Output pattern 26:
0 1 0
# Input pattern 27:
0.5651 0.2018
# Output pattern 27:
0 0 1
# Input pattern 28:
0.8687 0.4708
# Output pattern 28:
1 0 0
# Input pattern 29:
0.5905 0.4028
# Output pattern 29:
0 1 0
# Input pattern 30:
0.7052 0.2332
# Output pattern 30:
0 0 1
# Input pattern 31:
0.8565 0.5689
# Output pattern 31:
1 0 0
# Input pattern 32:
0.4569 0.6211
# Output pattern 32:
0 1 0
# Input pattern 33:
0.6782 0.0915
# Output pattern 33:
0 0 1
# Input pattern 34:
0.8924 0.518
# Output pattern 34:
1 0 0
# Input pattern 35:
0.5804 0.7174
# Output pattern 35:
0 1 0
# Input pattern 36:
0.488 0.162
# Output pattern 36:
0 0 1
# Input pattern 37:
0.9144 0.6406
# Output pattern 37:
1 0 0
# Input pattern 38:
0.5013 0.3336
# Output pattern 38:
0 1 0
# Input pattern 39:
0.4314 0.1667
# Output pattern 39:
0 0 1
# Input pattern 40:
0.763 0.5922
# Output pattern 40:
1 0 0
# Input pattern 41:
0.7483 0.6593
# Output pattern 41:
0 1 0
# Input pattern 42:
0.7549 0.0519
# Output pattern 42:
0 0 1
# Input pattern 43:
0.7946 0.6225
# Output pattern 43:
1 0 0
# Input pattern 44:
0.365 0.6954
# Output pattern 44:
0 1 0
# Input pattern 45:
0.1087 0.2215
# Output pattern 45:
0 0 1
# Input pattern 46:
0.7585 0.6593
# Output pattern 46:
1 0 0
# Input pattern 47:
0.5041 0.2887
# Output pattern 47:
0 1 0
# Input pattern 48:
0.5039 0.1802
# Output pattern 48:
0 0 1
# Input pattern 49:
0.8269 0.6598
# Output pattern 49:
1 0 0
# Input pattern 50:
0.4464 0.4551
# Output pattern 50:
0 1 0
# Input pattern 51:
0.2056 0.2673
# Output pattern 51:
0 0 1
# Input pattern 52:
0.7401 0.6749
# Output pattern 52:
1 0 0
# Input pattern 53:
0.7028 0.419
# Output pattern 53:
0 1 0
# Input pattern 54:
0.6632 0.1093
# Output pattern 54:
0 0 1
# Input pattern 55:
0.7176 0.6299
# Output pattern 55:
1 0 0
# Input pattern 56:
0.4677 0.4847
# Output pattern 56:
0 1 0
# Input pattern 57:
0.4222 0.1297
# Output pattern 57:
0 0 1
# Input pattern 58:
0.7863 0.6654
# Output pattern 58:
1 0 0
# Input pattern 59:
0.4517 0.4035
# Output pattern 59:
0 1 0
# Input pattern 60:
0.4632 0.0963
# Output pattern 60:
0 0 1
# Input pattern 61:
0.8286 0.8069
# Output pattern 61:
1 0 0
# Input pattern 62:
0.5279 0.6573
# Output pattern 62:
0 1 0
# Input pattern 63:
0.2526 0.2273
# Output pattern 63:
0 0 1
# Input pattern 64:
0.59 0.7926
# Output pattern 64:
1 0 0
# Input pattern 65:
0.5796 0.4017
# Output pattern 65:
0 1 0
# Input pattern 66:
0.4913 0.1263
# Output pattern 66:
0 0 1
# Input pattern 67:
0.6268 0.7906
# Output pattern 67:
1 0 0
# Input pattern 68:
0.3534 0.5352
# Output pattern 68:
0 1 0
# Input pattern 69:
0.5205 -0.0804
# Output pattern 69:
0 0 1
# Input pattern 70:
0.6797 0.6658
# Output pattern 70:
1 0 0
# Input pattern 71:
0.4099 0.4397
# Output pattern 71:
0 1 0
# Input pattern 72:
0.6165 0.092
# Output pattern 72:
0 0 1
# Input pattern 73:
0.635 0.7946
# Output pattern 73:
1 0 0
# Input pattern 74:
0.2858 0.7687
# Output pattern 74:
0 1 0
# Input pattern 75:
0.4361 0.1259
# Output pattern 75:
0 0 1
# Input pattern 76:
0.6898 0.7408
# Output pattern 76:
1 0 0
# Input pattern 77:
0.6169 0.3958
# Output pattern 77:
0 1 0
# Input pattern 78:
0.2851 0.1917
# Output pattern 78:
0 0 1
# Input pattern 79:
0.6475 0.7538
# Output pattern 79:
1 0 0
# Input pattern 80:
0.6158 0.6912
# Output pattern 80:
0 1 0
# Input pattern 81:
0.3462 0.0432
# Output pattern 81:
0 0 1
# Input pattern 82:
0.5473 0.777
# Output pattern 82:
1 0 0
# Input pattern 83:
0.1953 0.45
# Output pattern 83:
0 1 0
# Input pattern 84:
0.3095 0.1335
# Output pattern 84:
0 0 1
# Input pattern 85:
0.6405 0.8765
# Output pattern 85:
1 0 0
# Input pattern 86:
0.4505 0.6027
# Output pattern 86:
0 1 0
# Input pattern 87:
0.6648 0.0694
# Output pattern 87:
0 0 1
# Input pattern 88:
0.6794 0.8834
# Output pattern 88:
1 0 0
# Input pattern 89:
0.4845 0.4906
# Output pattern 89:
0 1 0
# Input pattern 90:
0.1662 0.2103
# Output pattern 90:
0 0 1
# Input pattern 91:
0.5434 0.8969
# Output pattern 91:
1 0 0
# Input pattern 92:
0.4926 0.7563
# Output pattern 92:
0 1 0
# Input pattern 93:
0.2646 0.2216
# Output pattern 93:
0 0 1
# Input pattern 94:
0.4167 0.8331
# Output pattern 94:
1 0 0
# Input pattern 95:
0.7754 0.4531
# Output pattern 95:
0 1 0
# Input pattern 96:
0.488 0.0606
# Output pattern 96:
0 0 1
# Input pattern 97:
0.522 0.8072
# Output pattern 97:
1 0 0
# Input pattern 98:
0.3819 0.8633
# Output pattern 98:
0 1 0
# Input pattern 99:
0.3586 0.1593
# Output pattern 99:
0 0 1
# Input pattern 100:
0.4155 0.8271
# Output pattern 100:
1 0 0
# Input pattern 101:
0.3751 0.4469
# Output pattern 101:
0 1 0
# Input pattern 102:
0.6966 0.1032
# Output pattern 102:
0 0 1
# Input pattern 103:
0.4171 0.7963
# Output pattern 103:
1 0 0
# Input pattern 104:
0.5047 0.5816
# Output pattern 104:
0 1 0
# Input pattern 105:
0.7093 0.2974
# Output pattern 105:
0 0 1
# Input pattern 106:
0.3388 0.8284
# Output pattern 106:
1 0 0
# Input pattern 107:
0.6312 0.5698
# Output pattern 107:
0 1 0
# Input pattern 108:
0.454 0.0223
# Output pattern 108:
0 0 1
# Input pattern 109:
0.3303 0.7422
# Output pattern 109:
1 0 0
# Input pattern 110:
0.3888 0.5846
# Output pattern 110:
0 1 0
# Input pattern 111:
0.267 0.0018
# Output pattern 111:
0 0 1
# Input pattern 112:
0.3592 0.7001
# Output pattern 112:
1 0 0
# Input pattern 113:
0.5319 0.7593
# Output pattern 113:
0 1 0
# Input pattern 114:
0.3586 0.0585
# Output pattern 114:
0 0 1
# Input pattern 115:
0.1924 0.6869
# Output pattern 115:
1 0 0
# Input pattern 116:
0.4981 0.3495
# Output pattern 116:
0 1 0
# Input pattern 117:
0.2072 0.1651
# Output pattern 117:
0 0 1
# Input pattern 118:
0.3167 0.7337
# Output pattern 118:
1 0 0
# Input pattern 119:
0.3668 0.7049
# Output pattern 119:
0 1 0
# Input pattern 120:
-0.0771 0.0077
# Output pattern 120:
0 0 1
# Input pattern 121:
0.1629 0.6636
# Output pattern 121:
1 0 0
# Input pattern 122:
0.4311 0.2517
# Output pattern 122:
0 1 0
# Input pattern 123:
0.9454 0.2082
# Output pattern 123:
0 0 1
# Input pattern 124:
0.2368 0.6503
# Output pattern 124:
1 0 0
# Input pattern 125:
0.426 0.52
# Output pattern 125:
0 1 0
# Input pattern 126:
0.6155 0.1589
# Output pattern 126:
0 0 1
# Input pattern 127:
0.1021 0.7436
# Output pattern 127:
1 0 0
# Input pattern 128:
0.6516 0.3907
# Output pattern 128:
0 1 0
# Input pattern 129:
0.8914 0.1655
# Output pattern 129:
0 0 1
# Input pattern 130:
0.0891 0.6585
# Output pattern 130:
1 0 0
# Input pattern 131:
0.585 0.6214
# Output pattern 131:
0 1 0
# Input pattern 132:
0.5171 0.0154
# Output pattern 132:
0 0 1
# Input pattern 133:
0.1534 0.6276
# Output pattern 133:
1 0 0
# Input pattern 134:
0.4108 0.4961
# Output pattern 134:
0 1 0
# Input pattern 135:
0.4837 0.0576
# Output pattern 135:
0 0 1
# Input pattern 136:
0.1351 0.7253
# Output pattern 136:
1 0 0
# Input pattern 137:
0.7256 0.7394
# Output pattern 137:
0 1 0
# Input pattern 138:
0.3439 0.0593
# Output pattern 138:
0 0 1
# Input pattern 139:
0.0901 0.524
# Output pattern 139:
1 0 0
# Input pattern 140:
0.6091 0.5623
# Output pattern 140:
0 1 0
# Input pattern 141:
0.4901 0.092
# Output pattern 141:
0 0 1
# Input pattern 142:
-0.0115 0.5703
# Output pattern 142:
1 0 0
# Input pattern 143:
0.6451 0.5021
# Output pattern 143:
0 1 0
# Input pattern 144:
0.6925 0.0073
# Output pattern 144:
0 0 1
# Input pattern 145:
0.0794 0.5761
# Output pattern 145:
1 0 0
# Input pattern 146:
0.4879 0.4103
# Output pattern 146:
0 1 0
# Input pattern 147:
0.4625 0.2781
# Output pattern 147:
0 0 1
# Input pattern 148:
0.0634 0.4987
# Output pattern 148:
1 0 0
# Input pattern 149:
0.5007 0.5095
# Output pattern 149:
0 1 0
# Input pattern 150:
0.5086 0.2219
# Output pattern 150:
0 0 1
# Input pattern 151:
0.0394 0.4686
# Output pattern 151:
1 0 0
# Input pattern 152:
0.8536 0.4954
# Output pattern 152:
0 1 0
# Input pattern 153:
0.7512 0.2319
# Output pattern 153:
0 0 1
# Input pattern 154:
0.0947 0.4504
# Output pattern 154:
1 0 0
# Input pattern 155:
0.662 0.6884
# Output pattern 155:
0 1 0
# Input pattern 156:
0.6631 0.0027
# Output pattern 156:
0 0 1
# Input pattern 157:
0.0878 0.5777
# Output pattern 157:
1 0 0
# Input pattern 158:
0.4762 0.6691
# Output pattern 158:
0 1 0
# Input pattern 159:
0.4409 0.0877
# Output pattern 159:
0 0 1
# Input pattern 160:
0.1126 0.3132
# Output pattern 160:
1 0 0
# Input pattern 161:
0.2225 0.5321
# Output pattern 161:
0 1 0
# Input pattern 162:
0.1577 0.0806
# Output pattern 162:
0 0 1
# Input pattern 163:
0.1988 0.416
# Output pattern 163:
1 0 0
# Input pattern 164:
0.6093 0.2143
# Output pattern 164:
0 1 0
# Input pattern 165:
0.2237 -0.0216
# Output pattern 165:
0 0 1
# Input pattern 166:
0.0197 0.4261
# Output pattern 166:
1 0 0
# Input pattern 167:
0.3522 0.6546
# Output pattern 167:
0 1 0
# Input pattern 168:
0.5466 0.1163
# Output pattern 168:
0 0 1
# Input pattern 169:
0.0895 0.2949
# Output pattern 169:
1 0 0
# Input pattern 170:
0.4672 0.38
# Output pattern 170:
0 1 0
# Input pattern 171:
0.348 0.0392
# Output pattern 171:
0 0 1
# Input pattern 172:
0.0517 0.2419
# Output pattern 172:
1 0 0
# Input pattern 173:
0.4524 0.4508
# Output pattern 173:
0 1 0
# Input pattern 174:
0.3804 0.0865
# Output pattern 174:
0 0 1
# Input pattern 175:
0.1064 0.3553
# Output pattern 175:
1 0 0
# Input pattern 176:
0.5924 0.5779
# Output pattern 176:
0 1 0
# Input pattern 177:
0.4098 0.1155
# Output pattern 177:
0 0 1
# Input pattern 178:
0.0911 0.2851
# Output pattern 178:
1 0 0
# Input pattern 179:
0.4643 0.4352
# Output pattern 179:
0 1 0
# Input pattern 180:
0.4037 0.1529
# Output pattern 180:
0 0 1
