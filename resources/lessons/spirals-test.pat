SNNS pattern definition file V3.2
generated at Sat Jan  2 10:46:15 2027


No. of patterns : 194
No. of input units : 2
No. of output units : 2

# Input pattern 1:
0.0313 0.4781
# Output pattern 1:
1 0
# Input pattern 2:
-0.0313 -0.4781
# Output pattern 2:
0 1
# Input pattern 3:
-0.0341 0.5197
# Output pattern 3:
1 0
# Input pattern 4:
0.0341 -0.5197
# Output pattern 4:
0 1
# Input pattern 5:
-0.1097 0.5517
# Output pattern 5:
1 0
# Input pattern 6:
0.1097 -0.5517
# Output pattern 6:
0 1
# Input pattern 7:
-0.1942 0.5721
# Output pattern 7:
1 0
# Input pattern 8:
0.1942 -0.5721
# Output pattern 8:
0 1
# Input pattern 9:
-0.2856 0.5792
# Output pattern 9:
1 0
# Input pattern 10:
0.2856 -0.5792
# Output pattern 10:
0 1
# Input pattern 11:
-0.382 0.5716
# Output pattern 11:
1 0
# Input pattern 12:
0.382 -0.5716
# Output pattern 12:
0 1
# Input pattern 13:
-0.4808 0.5482
# Output pattern 13:
1 0
# Input pattern 14:
0.4808 -0.5482
# Output pattern 14:
0 1
# Input pattern 15:
-0.5795 0.5082
# Output pattern 15:
1 0
# Input pattern 16:
0.5795 -0.5082
# Output pattern 16:
0 1
# Input pattern 17:
-0.6756 0.4514
# Output pattern 17:
1 0
# Input pattern 18:
0.6756 -0.4514
# Output pattern 18:
0 1
# Input pattern 19:
-0.7661 0.3778
# Output pattern 19:
1 0
# Input pattern 20:
0.7661 -0.3778
# Output pattern 20:
0 1
# Input pattern 21:
-0.8483 0.288
# Output pattern 21:
1 0
# Input pattern 22:
0.8483 -0.288
# Output pattern 22:
0 1
# Input pattern 23:
-0.9195 0.1829
# Output pattern 23:
1 0
# Input pattern 24:
0.9195 -0.1829
# Output pattern 24:
0 1
# Input pattern 25:
-0.9771 0.064
# Output pattern 25:
1 0
# Input pattern 26:
0.9771 -0.064
# Output pattern 26:
0 1
# Input pattern 27:
-1.0186 -0.0668
# Output pattern 27:
1 0
# Input pattern 28:
1.0186 0.0668
# Output pattern 28:
0 1
# Input pattern 29:
-1.0421 -0.2073
# Output pattern 29:
1 0
# Input pattern 30:
1.0421 0.2073
# Output pattern 30:
0 1
# Input pattern 31:
-1.0456 -0.3549
# Output pattern 31:
1 0
# Input pattern 32:
1.0456 0.3549
# Output pattern 32:
0 1
# Input pattern 33:
-1.0277 -0.5068
# Output pattern 33:
1 0
# Input pattern 34:
1.0277 0.5068
# Output pattern 34:
0 1
# Input pattern 35:
-0.9874 -0.6597
# Output pattern 35:
1 0
# Input pattern 36:
0.9874 0.6597
# Output pattern 36:
0 1
# Input pattern 37:
-0.9241 -0.8104
# Output pattern 37:
1 0
# Input pattern 38:
0.9241 0.8104
# Output pattern 38:
0 1
# Input pattern 39:
-0.8379 -0.9555
# Output pattern 39:
1 0
# Input pattern 40:
0.8379 0.9555
# Output pattern 40:
0 1
# Input pattern 41:
-0.7292 -1.0913
# Output pattern 41:
1 0
# Input pattern 42:
0.7292 1.0913
# Output pattern 42:
0 1
# Input pattern 43:
-0.5989 -1.2145
# Output pattern 43:
1 0
# Input pattern 44:
0.5989 1.2145
# Output pattern 44:
0 1
# Input pattern 45:
-0.4487 -1.3218
# Output pattern 45:
1 0
# Input pattern 46:
0.4487 1.3218
# Output pattern 46:
0 1
# Input pattern 47:
-0.2804 -1.4099
# Output pattern 47:
1 0
# Input pattern 48:
0.2804 1.4099
# Output pattern 48:
0 1
# Input pattern 49:
-0.0967 -1.476
# Output pattern 49:
1 0
# Input pattern 50:
0.0967 1.476
# Output pattern 50:
0 1
# Input pattern 51:
0.0995 -1.5176
# Output pattern 51:
1 0
# Input pattern 52:
-0.0995 1.5176
# Output pattern 52:
0 1
# Input pattern 53:
0.3048 -1.5325
# Output pattern 53:
1 0
# Input pattern 54:
-0.3048 1.5325
# Output pattern 54:
0 1
# Input pattern 55:
0.5156 -1.519
# Output pattern 55:
1 0
# Input pattern 56:
-0.5156 1.519
# Output pattern 56:
0 1
# Input pattern 57:
0.7279 -1.4761
# Output pattern 57:
1 0
# Input pattern 58:
-0.7279 1.4761
# Output pattern 58:
0 1
# Input pattern 59:
0.9375 -1.4031
# Output pattern 59:
1 0
# Input pattern 60:
-0.9375 1.4031
# Output pattern 60:
0 1
# Input pattern 61:
1.1401 -1.3001
# Output pattern 61:
1 0
# Input pattern 62:
-1.1401 1.3001
# Output pattern 62:
0 1
# Input pattern 63:
1.3314 -1.1676
# Output pattern 63:
1 0
# Input pattern 64:
-1.3314 1.1676
# Output pattern 64:
0 1
# Input pattern 65:
1.507 -1.007
# Output pattern 65:
1 0
# Input pattern 66:
-1.507 1.007
# Output pattern 66:
0 1
# Input pattern 67:
1.663 -0.8201
# Output pattern 67:
1 0
# Input pattern 68:
-1.663 0.8201
# Output pattern 68:
0 1
# Input pattern 69:
1.7952 -0.6094
# Output pattern 69:
1 0
# Input pattern 70:
-1.7952 0.6094
# Output pattern 70:
0 1
# Input pattern 71:
1.9003 -0.378
# Output pattern 71:
1 0
# Input pattern 72:
-1.9003 0.378
# Output pattern 72:
0 1
# Input pattern 73:
1.9749 -0.1294
# Output pattern 73:
1 0
# Input pattern 74:
-1.9749 0.1294
# Output pattern 74:
0 1
# Input pattern 75:
2.0165 0.1322
# Output pattern 75:
1 0
# Input pattern 76:
-2.0165 -0.1322
# Output pattern 76:
0 1
# Input pattern 77:
2.0229 0.4024
# Output pattern 77:
1 0
# Input pattern 78:
-2.0229 -0.4024
# Output pattern 78:
0 1
# Input pattern 79:
1.9925 0.6764
# Output pattern 79:
1 0
# Input pattern 80:
-1.9925 -0.6764
# Output pattern 80:
0 1
# Input pattern 81:
1.9245 0.9491
# Output pattern 81:
1 0
# Input pattern 82:
-1.9245 -0.9491
# Output pattern 82:
0 1
# Input pattern 83:
1.8188 1.2153
# Output pattern 83:
1 0
# Input pattern 84:
-1.8188 -1.2153
# Output pattern 84:
0 1
# Input pattern 85:
1.676 1.4698
# Output pattern 85:
1 0
# Input pattern 86:
-1.676 -1.4698
# Output pattern 86:
0 1
# Input pattern 87:
1.4973 1.7073
# Output pattern 87:
1 0
# Input pattern 88:
-1.4973 -1.7073
# Output pattern 88:
0 1
# Input pattern 89:
1.2848 1.9228
# Output pattern 89:
1 0
# Input pattern 90:
-1.2848 -1.9228
# Output pattern 90:
0 1
# Input pattern 91:
1.0412 2.1114
# Output pattern 91:
1 0
# Input pattern 92:
-1.0412 -2.1114
# Output pattern 92:
0 1
# Input pattern 93:
0.7701 2.2687
# Output pattern 93:
1 0
# Input pattern 94:
-0.7701 -2.2687
# Output pattern 94:
0 1
# Input pattern 95:
0.4755 2.3907
# Output pattern 95:
1 0
# Input pattern 96:
-0.4755 -2.3907
# Output pattern 96:
0 1
# Input pattern 97:
0.1621 2.4739
# Output pattern 97:
1 0
# Input pattern 98:
-0.1621 -2.4739
# Output pattern 98:
0 1
# Input pattern 99:
-0.1649 2.5154
# Output pattern 99:
1 0
# Input pattern 100:
0.1649 -2.5154
# Output pattern 100:
0 1
# Input pattern 101:
-0.4999 2.5133
# Output pattern 101:
1 0
# Input pattern 102:
0.4999 -2.5133
# Output pattern 102:
0 1
# Input pattern 103:
-0.8371 2.466
# Output pattern 103:
1 0
# Input pattern 104:
0.8371 -2.466
# Output pattern 104:
0 1
# Input pattern 105:
-1.1702 2.373
# Output pattern 105:
1 0
# Input pattern 106:
1.1702 -2.373
# Output pattern 106:
0 1
# Input pattern 107:
-1.4931 2.2346
# Output pattern 107:
1 0
# Input pattern 108:
1.4931 -2.2346
# Output pattern 108:
0 1
# Input pattern 109:
-1.7995 2.0519
# Output pattern 109:
1 0
# Input pattern 110:
1.7995 -2.0519
# Output pattern 110:
0 1
# Input pattern 111:
-2.0832 1.8269
# Output pattern 111:
1 0
# Input pattern 112:
2.0832 -1.8269
# Output pattern 112:
0 1
# Input pattern 113:
-2.3385 1.5625
# Output pattern 113:
1 0
# Input pattern 114:
2.3385 -1.5625
# Output pattern 114:
0 1
# Input pattern 115:
-2.5598 1.2624
# Output pattern 115:
1 0
# Input pattern 116:
2.5598 -1.2624
# Output pattern 116:
0 1
# Input pattern 117:
-2.7422 0.9308
# Output pattern 117:
1 0
# Input pattern 118:
2.7422 -0.9308
# Output pattern 118:
0 1
# Input pattern 119:
-2.8811 0.5731
# Output pattern 119:
1 0
# Input pattern 120:
2.8811 -0.5731
# Output pattern 120:
0 1
# Input pattern 121:
-2.9728 0.1948
# Output pattern 121:
1 0
# Input pattern 122:
2.9728 -0.1948
# Output pattern 122:
0 1
# Input pattern 123:
-3.0144 -0.1976
# Output pattern 123:
1 0
# Input pattern 124:
3.0144 0.1976
# Output pattern 124:
0 1
# Input pattern 125:
-3.0037 -0.5975
# Output pattern 125:
1 0
# Input pattern 126:
3.0037 0.5975
# Output pattern 126:
0 1
# Input pattern 127:
-2.9394 -0.9978
# Output pattern 127:
1 0
# Input pattern 128:
2.9394 0.9978
# Output pattern 128:
0 1
# Input pattern 129:
-2.8214 -1.3914
# Output pattern 129:
1 0
# Input pattern 130:
2.8214 1.3914
# Output pattern 130:
0 1
# Input pattern 131:
-2.6503 -1.7709
# Output pattern 131:
1 0
# Input pattern 132:
2.6503 1.7709
# Output pattern 132:
0 1
# Input pattern 133:
-2.4278 -2.1291
# Output pattern 133:
1 0
# Input pattern 134:
2.4278 2.1291
# Output pattern 134:
0 1
# Input pattern 135:
-2.1566 -2.4591
# Output pattern 135:
1 0
# Input pattern 136:
2.1566 2.4591
# Output pattern 136:
0 1
# Input pattern 137:
-1.8403 -2.7542
# Output pattern 137:
1 0
# Input pattern 138:
1.8403 2.7542
# Output pattern 138:
0 1
# Input pattern 139:
-1.4835 -3.0083
# Output pattern 139:
1 0
# Input pattern 140:
1.4835 3.0083
# Output pattern 140:
0 1
# Input pattern 141:
-1.0916 -3.2156
# Output pattern 141:
1 0
# Input pattern 142:
1.0916 3.2156
# Output pattern 142:
0 1
# Input pattern 143:
-0.6706 -3.3714
# Output pattern 143:
1 0
# Input pattern 144:
0.6706 3.3714
# Output pattern 144:
0 1
# Input pattern 145:
-0.2275 -3.4717
# Output pattern 145:
1 0
# Input pattern 146:
0.2275 3.4717
# Output pattern 146:
0 1
# Input pattern 147:
0.2303 -3.5133
# Output pattern 147:
1 0
# Input pattern 148:
-0.2303 3.5133
# Output pattern 148:
0 1
# Input pattern 149:
0.695 -3.494
# Output pattern 149:
1 0
# Input pattern 150:
-0.695 3.494
# Output pattern 150:
0 1
# Input pattern 151:
1.1585 -3.4129
# Output pattern 151:
1 0
# Input pattern 152:
-1.1585 3.4129
# Output pattern 152:
0 1
# Input pattern 153:
1.6125 -3.2698
# Output pattern 153:
1 0
# Input pattern 154:
-1.6125 3.2698
# Output pattern 154:
0 1
# Input pattern 155:
2.0487 -3.066
# Output pattern 155:
1 0
# Input pattern 156:
-2.0487 3.066
# Output pattern 156:
0 1
# Input pattern 157:
2.4588 -2.8037
# Output pattern 157:
1 0
# Input pattern 158:
-2.4588 2.8037
# Output pattern 158:
0 1
# Input pattern 159:
2.8351 -2.4863
# Output pattern 159:
1 0
# Input pattern 160:
-2.8351 2.4863
# Output pattern 160:
0 1
# Input pattern 161:
3.17 -2.1181
# Output pattern 161:
1 0
# Input pattern 162:
-3.17 2.1181
# Output pattern 162:
0 1
# Input pattern 163:
3.4567 -1.7047
# Output pattern 163:
1 0
# Input pattern 164:
-3.4567 1.7047
# Output pattern 164:
0 1
# Input pattern 165:
3.6891 -1.2523
# Output pattern 165:
1 0
# Input pattern 166:
-3.6891 1.2523
# Output pattern 166:
0 1
# Input pattern 167:
3.8618 -0.7682
# Output pattern 167:
1 0
# Input pattern 168:
-3.8618 0.7682
# Output pattern 168:
0 1
# Input pattern 169:
3.9706 -0.2602
# Output pattern 169:
1 0
# Input pattern 170:
-3.9706 0.2602
# Output pattern 170:
0 1
# Input pattern 171:
4.0122 0.263
# Output pattern 171:
1 0
# Input pattern 172:
-4.0122 -0.263
# Output pattern 172:
0 1
# Input pattern 173:
3.9844 0.7926
# Output pattern 173:
1 0
# Input pattern 174:
-3.9844 -0.7926
# Output pattern 174:
0 1
# Input pattern 175:
3.8864 1.3192
# Output pattern 175:
1 0
# Input pattern 176:
-3.8864 -1.3192
# Output pattern 176:
0 1
# Input pattern 177:
3.7183 1.8337
# Output pattern 177:
1 0
# Input pattern 178:
-3.7183 -1.8337
# Output pattern 178:
0 1
# Input pattern 179:
3.4818 2.3265
# Output pattern 179:
1 0
# Input pattern 180:
-3.4818 -2.3265
# Output pattern 180:
0 1
# Input pattern 181:
3.1797 2.7885
# Output pattern 181:
1 0
# Input pattern 182:
-3.1797 -2.7885
# Output pattern 182:
0 1
# Input pattern 183:
2.816 3.211
# Output pattern 183:
1 0
# Input pattern 184:
-2.816 -3.211
# Output pattern 184:
0 1
# Input pattern 185:
2.3959 3.5857
# Output pattern 185:
1 0
# Input pattern 186:
-2.3959 -3.5857
# Output pattern 186:
0 1
# Input pattern 187:
1.9258 3.9051
# Output pattern 187:
1 0
# Input pattern 188:
-1.9258 -3.9051
# Output pattern 188:
0 1
# Input pattern 189:
1.413 4.1625
# Output pattern 189:
1 0
# Input pattern 190:
-1.413 -4.1625
# Output pattern 190:
0 1
# Input pattern 191:
0.8657 4.3522
# Output pattern 191:
1 0
# Input pattern 192:
-0.8657 -4.3522
# Output pattern 192:
0 1
# Input pattern 193:
0.293 4.4696
# Output pattern 193:
1 0
# Input pattern 194:
-0.293 -4.4696
# Output pattern 194:
0 1
