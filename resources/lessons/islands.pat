SNNS pattern definition file V3.2
generated at Sat Jan  2 10:46:15 2027


No. of patterns : 240
No. of input units : 2
No. of output units : 0

# snnslab 1 columns ["x", "y"]
# Input pattern 1:
0.1311 0.7369
# Input pattern 2:
0.8011 0.6847
# Input pattern 3:
0.4874 0.2381
# Input pattern 4:
0.3048 0.7994
# Input pattern 5:
0.9221 0.6924
# Input pattern 6:
0.4494 0.1192
# Input pattern 7:
0.0569 0.7496
# Input pattern 8:
0.9928 0.7161
# Input pattern 9:
0.5513 0.0777
# Input pattern 10:
0.1332 0.7611
# Input pattern 11:
0.6269 0.667
# Input pattern 12:
0.537 0.0718
# Input pattern 13:
0.0594 0.7681
# Input pattern 14:
0.9749 0.7005
# Input pattern 15:
0.5538 0.126
# Input pattern 16:
0.1977 0.8682
# Input pattern 17:
0.8172 0.6345
# Input pattern 18:
0.431 0.2269
# Input pattern 19:
0.2037 0.7883
# Input pattern 20:
0.9493 0.7752
# Input pattern 21:
0.4941 0.1002
# Input pattern 22:
0.068 0.919
# Input pattern 23:
0.9004 0.7321
# Input pattern 24:
0.4318 0.0859
# Input pattern 25:
0.0363 0.8326
# Input pattern 26:
0.9581 0.7616
# Input pattern 27:
0.4939 0.134
# Input pattern 28:
0.1553 0.684
# Input pattern 29:
0.7578 0.7576
# Input pattern 30:
0.5835 0.0223
# Input pattern 31:
0.1308 0.6996
# Input pattern 32:
0.8627 0.6917
# Input pattern 33:
0.4749 0.2108
# Input pattern 34:
0.2085 0.7417
# Input pattern 35:
0.9073 0.7021
# Input pattern 36:
0.5147 0.1516
# Input pattern 37:
0.2912 0.6128
# Input pattern 38:
0.63 0.8168
# Input pattern 39:
0.6205 0.1463
# Input pattern 40:
0.1798 0.6831
# Input pattern 41:
0.9278 0.6908
# Input pattern 42:
0.536 0.1179
# Input pattern 43:
0.2382 0.5911
# Input pattern 44:
0.8221 0.717
# Input pattern 45:
0.6335 0.1997
# Input pattern 46:
0.1542 0.7658
# Input pattern 47:
0.7537 0.723
# Input pattern 48:
0.4468 0.162
# Input pattern 49:
0.0687 0.8239
# Input pattern 50:
0.8327 0.6735
# Input pattern 51:
0.4148 0.2024
# Input pattern 52:
0.1934 0.8255
# Input pattern 53:
0.7808 0.6491
# Input pattern 54:
0.5512 0.1087
# Input pattern 55:
0.2519 0.6765
# Input pattern 56:
0.933 0.8001
# Input pattern 57:
0.4705 -0.014
# Input pattern 58:
0.1202 0.7348
# Input pattern 59:
0.8877 0.6966
# Input pattern 60:
0.5578 0.1117
# Input pattern 61:
0.2361 0.8138
# Input pattern 62:
0.7842 0.7538
# Input pattern 63:
0.4771 0.1746
# Input pattern 64:
0.1268 0.7045
# Input pattern 65:
0.9708 0.5789
# Input pattern 66:
0.4505 0.0763
# Input pattern 67:
0.1202 0.7062
# Input pattern 68:
0.9381 0.5376
# Input pattern 69:
0.4481 0.0187
# Input pattern 70:
0.1622 0.7401
# Input pattern 71:
0.8245 0.7288
# Input pattern 72:
0.6808 0.1054
# Input pattern 73:
0.3344 0.712
# Input pattern 74:
0.7476 0.5862
# Input pattern 75:
0.4737 0.1875
# Input pattern 76:
0.1583 0.7844
# Input pattern 77:
0.8639 0.7658
# Input pattern 78:
0.2637 0.1175
# Input pattern 79:
0.1085 0.7224
# Input pattern 80:
0.8143 0.8008
# Input pattern 81:
0.5007 0.0468
# Input pattern 82:
0.181 0.8081
# Input pattern 83:
0.7915 0.8316
# Input pattern 84:
0.534 -0.0326
# Input pattern 85:
0.0813 0.8529
# Input pattern 86:
0.859 0.7176
# Input pattern 87:
0.4993 0.1846
# Input pattern 88:
0.1536 0.7627
# Input pattern 89:
0.8961 0.7241
# Input pattern 90:
0.3309 0.0081
# Input pattern 91:
0.2435 0.7996
# Input pattern 92:
0.9884 0.8655
# Input pattern 93:
0.4841 0.1135
# Input pattern 94:
0.2594 0.763
# Input pattern 95:
0.891 0.6876
# Input pattern 96:
0.4453 0.1401
# Input pattern 97:
0.1785 0.7737
# Input pattern 98:
0.7618 0.6434
# Input pattern 99:
0.5103 0.0102
# Input pattern 100:
0.1053 0.8411
# Input pattern 101:
0.8507 0.6924
# Input pattern 102:
0.4832 0.0143
# Input pattern 103:
0.1218 0.6555
# Input pattern 104:
0.8467 0.7004
# Input pattern 105:
0.3337 -0.072
# Input pattern 106:
0.3342 0.7398
# Input pattern 107:
0.8872 0.5987
# Input pattern 108:
0.5655 0.0984
# Input pattern 109:
0.0916 0.8889
# Input pattern 110:
0.7731 0.7841
# Input pattern 111:
0.6345 -0.0023
# Input pattern 112:
0.1553 0.8297
# Input pattern 113:
0.9129 0.6598
# Input pattern 114:
0.4606 0.1325
# Input pattern 115:
0.1178 0.7313
# Input pattern 116:
0.9472 0.6493
# Input pattern 117:
0.4763 0.1447
# Input pattern 118:
0.0534 0.6068
# Input pattern 119:
0.8311 0.5631
# Input pattern 120:
0.4981 0.0612
# Input pattern 121:
0.1068 0.7441
# Input pattern 122:
0.9135 0.6993
# Input pattern 123:
0.3127 0.0364
# Input pattern 124:
0.2398 0.932
# Input pattern 125:
0.9302 0.7532
# Input pattern 126:
0.617 0.1656
# Input pattern 127:
0.1026 0.8257
# Input pattern 128:
0.8575 0.7125
# Input pattern 129:
0.5918 0.0648
# Input pattern 130:
0.1347 0.7386
# Input pattern 131:
0.9402 0.6884
# Input pattern 132:
0.4746 0.0435
# Input pattern 133:
0.0689 0.6391
# Input pattern 134:
0.8393 0.706
# Input pattern 135:
0.5189 0.1145
# Input pattern 136:
0.1216 0.6605
# Input pattern 137:
0.9114 0.7704
# Input pattern 138:
0.524 0.2424
# Input pattern 139:
0.1797 0.6973
# Input pattern 140:
0.9951 0.6956
# Input pattern 141:
0.4277 0.1659
# Input pattern 142:
0.2738 0.7615
# Input pattern 143:
0.9466 0.6531
# Input pattern 144:
0.3854 0.1935
# Input pattern 145:
0.1924 0.8353
# Input pattern 146:
0.8976 0.712
# Input pattern 147:
0.4576 0.1054
# Input pattern 148:
0.2189 0.7472
# Input pattern 149:
0.9829 0.7486
# Input pattern 150:
0.5011 0.2344
# Input pattern 151:
0.1732 0.7409
# Input pattern 152:
0.8194 0.7465
# Input pattern 153:
0.4885 0.0735
# Input pattern 154:
0.2608 0.8087
# Input pattern 155:
0.8792 0.6796
# Input pattern 156:
0.402 0.1316
# Input pattern 157:
0.2074 0.8099
# Input pattern 158:
0.8313 0.6327
# Input pattern 159:
0.4267 0.0731
# Input pattern 160:
0.1392 0.7883
# Input pattern 161:
1.0603 0.7137
# Input pattern 162:
0.489 0.1613
# Input pattern 163:
0.0741 0.851
# Input pattern 164:
0.9267 0.6162
# Input pattern 165:
0.4372 0.1612
# Input pattern 166:
0.1868 0.7638
# Input pattern 167:
0.7722 0.6922
# Input pattern 168:
0.6237 -0.0009
# Input pattern 169:
0.225 0.7493
# Input pattern 170:
0.8426 0.7639
# Input pattern 171:
0.5931 0.2725
# Input pattern 172:
0.1609 0.8392
# Input pattern 173:
0.7785 0.7443
# Input pattern 174:
0.4466 0.157
# Input pattern 175:
0.1887 0.6813
# Input pattern 176:
0.9674 0.6352
# Input pattern 177:
0.3879 0.1365
# Input pattern 178:
0.213 0.6221
# Input pattern 179:
0.922 0.6318
# Input pattern 180:
0.4666 0.1339
# Input pattern 181:
0.3042 0.7372
# Input pattern 182:
0.8798 0.7311
# Input pattern 183:
0.4221 0.0492
# Input pattern 184:
0.1834 0.9193
# Input pattern 185:
0.9841 0.652
# Input pattern 186:
0.4571 0.0571
# Input pattern 187:
0.3414 0.7587
# Input pattern 188:
0.8664 0.7821
# Input pattern 189:
0.4439 0.0949
# Input pattern 190:
0.2269 0.8318
# Input pattern 191:
0.7659 0.7031
# Input pattern 192:
0.4066 0.0987
# Input pattern 193:
0.3062 0.7402
# Input pattern 194:
0.7885 0.6511
# Input pattern 195:
0.5256 -0.0642
# Input pattern 196:
0.1901 0.8418
# Input pattern 197:
0.9049 0.7563
# Input pattern 198:
0.504 0.0531
# Input pattern 199:
0.2002 0.8066
# Input pattern 200:
1.0471 0.8071
# Input pattern 201:
0.4048 0.0077
# Input pattern 202:
0.2257 0.6649
# Input pattern 203:
0.9505 0.6912
# Input pattern 204:
0.4245 0.0521
# Input pattern 205:
0.1156 0.5519
# Input pattern 206:
0.8312 0.714
# Input pattern 207:
0.5138 0.013
# Input pattern 208:
0.1605 0.8504
# Input pattern 209:
0.683 0.8279
# Input pattern 210:
0.5659 0.0463
# Input pattern 211:
0.0968 0.8425
# Input pattern 212:
0.8032 0.6239
# Input pattern 213:
0.5391 0.1896
# Input pattern 214:
0.255 0.7459
# Input pattern 215:
0.8189 0.7688
# Input pattern 216:
0.3965 0.1889
# Input pattern 217:
0.1794 0.7562
# Input pattern 218:
0.9463 0.6746
# Input pattern 219:
0.6533 0.0771
# Input pattern 220:
0.1154 0.7288
# Input pattern 221:
0.8855 0.6984
# Input pattern 222:
0.535 0.1024
# Input pattern 223:
0.1765 0.7959
# Input pattern 224:
0.7778 0.7152
# Input pattern 225:
0.499 0.0994
# Input pattern 226:
0.2394 0.6943
# Input pattern 227:
0.8544 0.587
# Input pattern 228:
0.4565 0.1691
# Input pattern 229:
0.2419 0.6917
# Input pattern 230:
0.9347 0.5843
# Input pattern 231:
0.5615 0.1158
# Input pattern 232:
0.1673 0.7777
# Input pattern 233:
0.8696 0.6232
# Input pattern 234:
0.6099 0.1984
# Input pattern 235:
0.1783 0.7405
# Input pattern 236:
0.7909 0.6492
# Input pattern 237:
0.5498 0.0635
# Input pattern 238:
0.2002 0.7085
# Input pattern 239:
0.9047 0.6077
# Input pattern 240:
0.6404 0.2171
