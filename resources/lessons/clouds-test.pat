SNNS pattern definition file V3.2
generated at Thu Dec 31 15:47:28 2026


No. of patterns : 180
No. of input units : 2
No. of output units : 3

# snnslab 1 columns ["x", "y", "A", "B", "C"]
# Input pattern 1:
0.9585 0.3772
# Output pattern 1:
1 0 0
# Input pattern 2:
0.5523 0.4763
# Output pattern 2:
0 1 0
# Input pattern 3:
0.3364 0.0641
# Output pattern 3:
0 0 1
# Input pattern 4:
0.7233 0.2733
# Output pattern 4:
1 0 0
# Input pattern 5:
0.6318 0.6254
# Output pattern 5:
0 1 0
# Input pattern 6:
0.8502 0.2024
# Output pattern 6:
0 0 1
# Input pattern 7:
0.9741 0.4014
# Output pattern 7:
1 0 0
# Input pattern 8:
0.658 0.3153
# Output pattern 8:
0 1 0
# Input pattern 9:
0.4077 0.0134
# Output pattern 9:
0 0 1
# Input pattern 10:
0.9561 0.4385
# Output pattern 10:
1 0 0
# Input pattern 11:
0.268 0.5716
# Output pattern 11:
0 1 0
# Input pattern 12:
0.8698 0.2535
# Output pattern 12:
0 0 1
# Input pattern 13:
0.936 0.4019
# Output pattern 13:
1 0 0
# Input pattern 14:
0.4264 0.5707
# Output pattern 14:
0 1 0
# Input pattern 15:
0.7661 0.1915
# Output pattern 15:
0 0 1
# Input pattern 16:
0.9312 0.3193
# Output pattern 16:
1 0 0
# Input pattern 17:
0.5381 0.543
# Output pattern 17:
0 1 0
# Input pattern 18:
0.083 0.0103
# Output pattern 18:
0 0 1
# Input pattern 19:
0.8624 0.4462
# Output pattern 19:
1 0 0
# Input pattern 20:
0.6172 0.591
# Output pattern 20:
0 1 0
# Input pattern 21:
0.6249 0.0958
# Output pattern 21:
0 0 1
# Input pattern 22:
0.8796 0.5349
# Output pattern 22:
1 0 0
# Input pattern 23:
0.5602 0.406
# Output pattern 23:
0 1 0
# Input pattern 24:
0.5565 0.0753
# Output pattern 24:
0 0 1
# Input pattern 25:
1.0041 0.5986
# Output pattern 25:
1 0 0
# Input pattern 26:
0.7199 0.5361
# Output pattern 26:
0 1 0
# Input pattern 27:
0.3548 0.167
# Output pattern 27:
0 0 1
# Input pattern 28:
0.9097 0.5981
# Output pattern 28:
1 0 0
# Input pattern 29:
0.6411 0.5617
# Output pattern 29:
0 1 0
# Input pattern 30:
0.4114 0.1198
# Output pattern 30:
0 0 1
# Input pattern 31:
0.8434 0.4757
# Output pattern 31:
1 0 0
# Input pattern 32:
0.6618 0.5396
# Output pattern 32:
0 1 0
# Input pattern 33:
0.5564 0.1397
# Output pattern 33:
0 0 1
# Input pattern 34:
0.9022 0.5772
# Output pattern 34:
1 0 0
# Input pattern 35:
0.5277 0.5376
# Output pattern 35:
0 1 0
# Input pattern 36:
0.7561 0.2363
# Output pattern 36:
0 0 1
# Input pattern 37:
0.7778 0.4665
# Output pattern 37:
1 0 0
# Input pattern 38:
0.4096 0.4471
# Output pattern 38:
0 1 0
# Input pattern 39:
0.1976 0.0971
# Output pattern 39:
0 0 1
# Input pattern 40:
0.8989 0.551
# Output pattern 40:
1 0 0
# Input pattern 41:
0.4813 0.5051
# Output pattern 41:
0 1 0
# Input pattern 42:
0.3566 0.184
# Output pattern 42:
0 0 1
# Input pattern 43:
0.9434 0.6611
# Output pattern 43:
1 0 0
# Input pattern 44:
0.3747 0.8205
# Output pattern 44:
0 1 0
# Input pattern 45:
0.2635 0.1857
# Output pattern 45:
0 0 1
# Input pattern 46:
0.867 0.6721
# Output pattern 46:
1 0 0
# Input pattern 47:
0.3749 0.481
# Output pattern 47:
0 1 0
# Input pattern 48:
0.6543 0.1689
# Output pattern 48:
0 0 1
# Input pattern 49:
0.8904 0.67
# Output pattern 49:
1 0 0
# Input pattern 50:
0.8118 0.4359
# Output pattern 50:
0 1 0
# Input pattern 51:
0.2843 0.1015
# Output pattern 51:
0 0 1
# Input pattern 52:
0.8852 0.6661
# Output pattern 52:
1 0 0
# Input pattern 53:
0.5977 0.6043
# Output pattern 53:
0 1 0
# Input pattern 54:
0.2606 0.1535
# Output pattern 54:
0 0 1
# Input pattern 55:
0.7766 0.6758
# Output pattern 55:
1 0 0
# Input pattern 56:
0.4735 0.3378
# Output pattern 56:
0 1 0
# Input pattern 57:
0.7104 -0.0095
# Output pattern 57:
0 0 1
# Input pattern 58:
0.8117 0.7433
# Output pattern 58:
1 0 0
# Input pattern 59:
0.302 0.519
# Output pattern 59:
0 1 0
# Input pattern 60:
0.3166 0.1058
# Output pattern 60:
0 0 1
# Input pattern 61:
0.6904 0.8943
# Output pattern 61:
1 0 0
# Input pattern 62:
0.5537 0.2451
# Output pattern 62:
0 1 0
# Input pattern 63:
0.3819 0.2467
# Output pattern 63:
0 0 1
# Input pattern 64:
0.7012 0.7662
# Output pattern 64:
1 0 0
# Input pattern 65:
0.5195 0.4366
# Output pattern 65:
0 1 0
# Input pattern 66:
0.4672 0.1412
# Output pattern 66:
0 0 1
# Input pattern 67:
0.7285 0.9072
# Output pattern 67:
1 0 0
# Input pattern 68:
0.6141 0.5425
# Output pattern 68:
0 1 0
# Input pattern 69:
0.2537 0.2509
# Output pattern 69:
0 0 1
# Input pattern 70:
0.6666 0.8488
# Output pattern 70:
1 0 0
# Input pattern 71:
0.3978 0.466
# Output pattern 71:
0 1 0
# Input pattern 72:
0.536 0.1855
# Output pattern 72:
0 0 1
# Input pattern 73:
0.6576 0.7124
# Output pattern 73:
1 0 0
# Input pattern 74:
0.5062 0.6921
# Output pattern 74:
0 1 0
# Input pattern 75:
0.5186 -0.0605
# Output pattern 75:
0 0 1
# Input pattern 76:
0.6782 0.8906
# Output pattern 76:
1 0 0
# Input pattern 77:
0.889 0.5667
# Output pattern 77:
0 1 0
# Input pattern 78:
0.1463 0.0103
# Output pattern 78:
0 0 1
# Input pattern 79:
0.581 0.8275
# Output pattern 79:
1 0 0
# Input pattern 80:
0.5166 0.6109
# Output pattern 80:
0 1 0
# Input pattern 81:
0.6036 0.0765
# Output pattern 81:
0 0 1
# Input pattern 82:
0.4677 0.7306
# Output pattern 82:
1 0 0
# Input pattern 83:
0.5059 0.6106
# Output pattern 83:
0 1 0
# Input pattern 84:
0.5942 0.1442
# Output pattern 84:
0 0 1
# Input pattern 85:
0.5154 0.8805
# Output pattern 85:
1 0 0
# Input pattern 86:
0.5598 0.5312
# Output pattern 86:
0 1 0
# Input pattern 87:
0.5547 0.198
# Output pattern 87:
0 0 1
# Input pattern 88:
0.4821 0.8596
# Output pattern 88:
1 0 0
# Input pattern 89:
0.4099 0.5518
# Output pattern 89:
0 1 0
# Input pattern 90:
0.5399 -0.0197
# Output pattern 90:
0 0 1
# Input pattern 91:
0.5518 0.8463
# Output pattern 91:
1 0 0
# Input pattern 92:
0.6268 0.5414
# Output pattern 92:
0 1 0
# Input pattern 93:
0.3495 0.261
# Output pattern 93:
0 0 1
# Input pattern 94:
0.497 0.9363
# Output pattern 94:
1 0 0
# Input pattern 95:
0.705 0.6523
# Output pattern 95:
0 1 0
# Input pattern 96:
0.2627 0.2358
# Output pattern 96:
0 0 1
# Input pattern 97:
0.3454 0.8848
# Output pattern 97:
1 0 0
# Input pattern 98:
0.4956 0.7541
# Output pattern 98:
0 1 0
# Input pattern 99:
0.8652 0.0694
# Output pattern 99:
0 0 1
# Input pattern 100:
0.2745 0.8579
# Output pattern 100:
1 0 0
# Input pattern 101:
0.3692 0.682
# Output pattern 101:
0 1 0
# Input pattern 102:
0.5761 0.0008
# Output pattern 102:
0 0 1
# Input pattern 103:
0.3894 0.7842
# Output pattern 103:
1 0 0
# Input pattern 104:
0.7496 0.5008
# Output pattern 104:
0 1 0
# Input pattern 105:
0.6707 0.0539
# Output pattern 105:
0 0 1
# Input pattern 106:
0.2759 0.8078
# Output pattern 106:
1 0 0
# Input pattern 107:
0.5002 0.6531
# Output pattern 107:
0 1 0
# Input pattern 108:
0.2104 0.0866
# Output pattern 108:
0 0 1
# Input pattern 109:
0.2954 0.8077
# Output pattern 109:
1 0 0
# Input pattern 110:
0.6963 0.5905
# Output pattern 110:
0 1 0
# Input pattern 111:
0.3989 0.0702
# Output pattern 111:
0 0 1
# Input pattern 112:
0.2365 0.8255
# Output pattern 112:
1 0 0
# Input pattern 113:
0.5453 0.6518
# Output pattern 113:
0 1 0
# Input pattern 114:
0.5434 0.1056
# Output pattern 114:
0 0 1
# Input pattern 115:
0.2037 0.7534
# Output pattern 115:
1 0 0
# Input pattern 116:
0.5482 0.3811
# Output pattern 116:
0 1 0
# Input pattern 117:
0.3534 0.2006
# Output pattern 117:
0 0 1
# Input pattern 118:
0.2243 0.8444
# Output pattern 118:
1 0 0
# Input pattern 119:
0.4912 0.5333
# Output pattern 119:
0 1 0
# Input pattern 120:
1.0352 0.1255
# Output pattern 120:
0 0 1
# Input pattern 121:
0.1272 0.7127
# Output pattern 121:
1 0 0
# Input pattern 122:
0.324 0.5861
# Output pattern 122:
0 1 0
# Input pattern 123:
0.3443 0.0356
# Output pattern 123:
0 0 1
# Input pattern 124:
0.2886 0.6773
# Output pattern 124:
1 0 0
# Input pattern 125:
0.4205 0.6298
# Output pattern 125:
0 1 0
# Input pattern 126:
0.6304 0.0982
# Output pattern 126:
0 0 1
# Input pattern 127:
0.1043 0.7211
# Output pattern 127:
1 0 0
# Input pattern 128:
0.3252 0.4188
# Output pattern 128:
0 1 0
# Input pattern 129:
0.5033 -0.0496
# Output pattern 129:
0 0 1
# Input pattern 130:
0.1508 0.7372
# Output pattern 130:
1 0 0
# Input pattern 131:
0.3292 0.6988
# Output pattern 131:
0 1 0
# Input pattern 132:
0.2498 0.0212
# Output pattern 132:
0 0 1
# Input pattern 133:
0.0913 0.6709
# Output pattern 133:
1 0 0
# Input pattern 134:
0.6775 0.7222
# Output pattern 134:
0 1 0
# Input pattern 135:
0.7086 0.097
# Output pattern 135:
0 0 1
# Input pattern 136:
0.184 0.7047
# Output pattern 136:
1 0 0
# Input pattern 137:
0.7031 0.6503
# Output pattern 137:
0 1 0
# Input pattern 138:
-0.0493 0.161
# Output pattern 138:
0 0 1
# Input pattern 139:
0.05 0.7065
# Output pattern 139:
1 0 0
# Input pattern 140:
0.629 0.3184
# Output pattern 140:
0 1 0
# Input pattern 141:
0.7503 0.2309
# Output pattern 141:
0 0 1
# Input pattern 142:
0.0522 0.4814
# Output pattern 142:
1 0 0
# Input pattern 143:
0.5569 0.4713
# Output pattern 143:
0 1 0
# Input pattern 144:
-0.1192 0.133
# Output pattern 144:
0 0 1
# Input pattern 145:
0.0384 0.5686
# Output pattern 145:
1 0 0
# Input pattern 146:
0.4741 0.3784
# Output pattern 146:
0 1 0
# Input pattern 147:
0.6793 0.1715
# Output pattern 147:
0 0 1
# Input pattern 148:
0.0731 0.5612
# Output pattern 148:
1 0 0
# Input pattern 149:
0.6825 0.5553
# Output pattern 149:
0 1 0
# Input pattern 150:
0.4478 -0.0331
# Output pattern 150:
0 0 1
# Input pattern 151:
0.1222 0.5256
# Output pattern 151:
1 0 0
# Input pattern 152:
0.3256 0.5998
# Output pattern 152:
0 1 0
# Input pattern 153:
0.4042 0.0925
# Output pattern 153:
0 0 1
# Input pattern 154:
0.0665 0.5997
# Output pattern 154:
1 0 0
# Input pattern 155:
0.504 0.3995
# Output pattern 155:
0 1 0
# Input pattern 156:
0.6268 0.1744
# Output pattern 156:
0 0 1
# Input pattern 157:
-0.0697 0.3305
# Output pattern 157:
1 0 0
# Input pattern 158:
0.4726 0.4307
# Output pattern 158:
0 1 0
# Input pattern 159:
0.4464 0.192
# Output pattern 159:
0 0 1
# Input pattern 160:
0.0455 0.335
# Output pattern 160:
1 0 0
# Input pattern 161:
0.2153 0.3321
# Output pattern 161:
0 1 0
# Input pattern 162:
0.2665 0.062
# Output pattern 162:
0 0 1
# Input pattern 163:
-0.0929 0.3382
# Output pattern 163:
1 0 0
# Input pattern 164:
0.5696 0.5676
# Output pattern 164:
0 1 0
# Input pattern 165:
0.4931 0.1688
# Output pattern 165:
0 0 1
# Input pattern 166:
0.0327 0.1979
# Output pattern 166:
1 0 0
# Input pattern 167:
0.5369 0.3712
# Output pattern 167:
0 1 0
# Input pattern 168:
0.4288 0.2246
# Output pattern 168:
0 0 1
# Input pattern 169:
0.1467 0.4251
# Output pattern 169:
1 0 0
# Input pattern 170:
0.4242 0.5284
# Output pattern 170:
0 1 0
# Input pattern 171:
0.5908 0.0393
# Output pattern 171:
0 0 1
# Input pattern 172:
0.1787 0.2749
# Output pattern 172:
1 0 0
# Input pattern 173:
0.5881 0.4125
# Output pattern 173:
0 1 0
# Input pattern 174:
0.5189 0.0446
# Output pattern 174:
0 0 1
# Input pattern 175:
0.1131 0.2064
# Output pattern 175:
1 0 0
# Input pattern 176:
0.3649 0.6653
# Output pattern 176:
0 1 0
# Input pattern 177:
0.2873 -0.0013
# Output pattern 177:
0 0 1
# Input pattern 178:
0.1272 0.2106
# Output pattern 178:
1 0 0
# Input pattern 179:
0.5085 0.4714
# Output pattern 179:
0 1 0
# Input pattern 180:
0.8089 0.1973
# Output pattern 180:
0 0 1
