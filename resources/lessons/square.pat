SNNS pattern definition file V3.2
generated at Sat Jan  2 10:46:15 2027


No. of patterns : 324
No. of input units : 2
No. of output units : 0

# snnslab 1 columns ["x", "y"]
# Input pattern 1:
0.0284 0.0528
# Input pattern 2:
0.008 0.1083
# Input pattern 3:
0.0173 0.1346
# Input pattern 4:
0.046 0.1894
# Input pattern 5:
0.0305 0.2238
# Input pattern 6:
0.0419 0.3077
# Input pattern 7:
0.0183 0.3771
# Input pattern 8:
0.0168 0.4141
# Input pattern 9:
0.0074 0.4668
# Input pattern 10:
0.0113 0.5146
# Input pattern 11:
0.0417 0.5711
# Input pattern 12:
0.027 0.6656
# Input pattern 13:
0.0534 0.7069
# Input pattern 14:
0.0301 0.7376
# Input pattern 15:
0.0089 0.8317
# Input pattern 16:
0.0287 0.8398
# Input pattern 17:
0.0346 0.932
# Input pattern 18:
0.0341 0.9954
# Input pattern 19:
0.0578 0.0294
# Input pattern 20:
0.0811 0.059
# Input pattern 21:
0.0912 0.1585
# Input pattern 22:
0.0885 0.1811
# Input pattern 23:
0.1022 0.2505
# Input pattern 24:
0.0839 0.3196
# Input pattern 25:
0.0638 0.3789
# Input pattern 26:
0.0935 0.4326
# Input pattern 27:
0.0662 0.489
# Input pattern 28:
0.0662 0.5045
# Input pattern 29:
0.1031 0.6034
# Input pattern 30:
0.1043 0.6373
# Input pattern 31:
0.0708 0.6671
# Input pattern 32:
0.0914 0.7622
# Input pattern 33:
0.102 0.7934
# Input pattern 34:
0.0675 0.8689
# Input pattern 35:
0.1003 0.9424
# Input pattern 36:
0.0639 0.9712
# Input pattern 37:
0.1608 0.0235
# Input pattern 38:
0.1439 0.0569
# Input pattern 39:
0.1485 0.1622
# Input pattern 40:
0.157 0.2159
# Input pattern 41:
0.1478 0.2359
# Input pattern 42:
0.1538 0.2895
# Input pattern 43:
0.1573 0.3368
# Input pattern 44:
0.157 0.398
# Input pattern 45:
0.132 0.462
# Input pattern 46:
0.1495 0.5099
# Input pattern 47:
0.1331 0.5559
# Input pattern 48:
0.1257 0.6345
# Input pattern 49:
0.117 0.7018
# Input pattern 50:
0.1322 0.7625
# Input pattern 51:
0.1474 0.8017
# Input pattern 52:
0.1593 0.8685
# Input pattern 53:
0.1561 0.9079
# Input pattern 54:
0.1413 0.9553
# Input pattern 55:
0.222 0.0135
# Input pattern 56:
0.1809 0.0596
# Input pattern 57:
0.181 0.1535
# Input pattern 58:
0.2054 0.1738
# Input pattern 59:
0.1876 0.2456
# Input pattern 60:
0.2036 0.3031
# Input pattern 61:
0.1993 0.38
# Input pattern 62:
0.207 0.4092
# Input pattern 63:
0.1916 0.4649
# Input pattern 64:
0.1728 0.5113
# Input pattern 65:
0.1824 0.573
# Input pattern 66:
0.1841 0.6431
# Input pattern 67:
0.2206 0.7097
# Input pattern 68:
0.2106 0.7644
# Input pattern 69:
0.1998 0.8288
# Input pattern 70:
0.205 0.8611
# Input pattern 71:
0.1709 0.916
# Input pattern 72:
0.1785 0.9518
# Input pattern 73:
0.2503 0.0436
# Input pattern 74:
0.2386 0.0983
# Input pattern 75:
0.2514 0.1194
# Input pattern 76:
0.2758 0.189
# Input pattern 77:
0.2386 0.2693
# Input pattern 78:
0.2291 0.3185
# Input pattern 79:
0.2327 0.3551
# Input pattern 80:
0.2351 0.4356
# Input pattern 81:
0.2439 0.4986
# Input pattern 82:
0.257 0.5385
# Input pattern 83:
0.2512 0.5727
# Input pattern 84:
0.2442 0.6634
# Input pattern 85:
0.2334 0.7216
# Input pattern 86:
0.2644 0.7422
# Input pattern 87:
0.2579 0.7989
# Input pattern 88:
0.2434 0.8613
# Input pattern 89:
0.2232 0.9163
# Input pattern 90:
0.2762 0.9603
# Input pattern 91:
0.3193 0.0246
# Input pattern 92:
0.2894 0.1058
# Input pattern 93:
0.2787 0.128
# Input pattern 94:
0.3333 0.1812
# Input pattern 95:
0.3249 0.2559
# Input pattern 96:
0.3226 0.3128
# Input pattern 97:
0.2979 0.3756
# Input pattern 98:
0.2792 0.4137
# Input pattern 99:
0.2984 0.4709
# Input pattern 100:
0.2849 0.5124
# Input pattern 101:
0.309 0.5771
# Input pattern 102:
0.3218 0.6447
# Input pattern 103:
0.3256 0.7074
# Input pattern 104:
0.3112 0.7382
# Input pattern 105:
0.3213 0.7917
# Input pattern 106:
0.282 0.8868
# Input pattern 107:
0.3078 0.9319
# Input pattern 108:
0.3072 0.9784
# Input pattern 109:
0.3352 0.0104
# Input pattern 110:
0.3708 0.0873
# Input pattern 111:
0.3421 0.164
# Input pattern 112:
0.3419 0.195
# Input pattern 113:
0.3413 0.2621
# Input pattern 114:
0.3487 0.2852
# Input pattern 115:
0.3359 0.343
# Input pattern 116:
0.344 0.4187
# Input pattern 117:
0.3584 0.4976
# Input pattern 118:
0.3863 0.5443
# Input pattern 119:
0.3706 0.6025
# Input pattern 120:
0.3855 0.6124
# Input pattern 121:
0.3399 0.6867
# Input pattern 122:
0.3385 0.7555
# Input pattern 123:
0.3478 0.7925
# Input pattern 124:
0.3494 0.8388
# Input pattern 125:
0.3745 0.925
# Input pattern 126:
0.367 0.9463
# Input pattern 127:
0.4127 0.0381
# Input pattern 128:
0.3976 0.077
# Input pattern 129:
0.39 0.1157
# Input pattern 130:
0.4009 0.1897
# Input pattern 131:
0.4146 0.2714
# Input pattern 132:
0.4065 0.279
# Input pattern 133:
0.4348 0.3368
# Input pattern 134:
0.3941 0.4424
# Input pattern 135:
0.4307 0.4632
# Input pattern 136:
0.3962 0.5215
# Input pattern 137:
0.4077 0.6041
# Input pattern 138:
0.4122 0.6157
# Input pattern 139:
0.4404 0.7012
# Input pattern 140:
0.3954 0.7285
# Input pattern 141:
0.4148 0.7829
# Input pattern 142:
0.424 0.8676
# Input pattern 143:
0.3907 0.9337
# Input pattern 144:
0.4326 0.9953
# Input pattern 145:
0.4817 0.0385
# Input pattern 146:
0.4535 0.0569
# Input pattern 147:
0.4481 0.1647
# Input pattern 148:
0.4803 0.2193
# Input pattern 149:
0.4639 0.2642
# Input pattern 150:
0.4481 0.287
# Input pattern 151:
0.4598 0.3639
# Input pattern 152:
0.4754 0.4166
# Input pattern 153:
0.468 0.4764
# Input pattern 154:
0.4981 0.5254
# Input pattern 155:
0.491 0.5587
# Input pattern 156:
0.4659 0.6422
# Input pattern 157:
0.4789 0.6806
# Input pattern 158:
0.4666 0.7748
# Input pattern 159:
0.4805 0.8103
# Input pattern 160:
0.4481 0.8362
# Input pattern 161:
0.4562 0.8965
# Input pattern 162:
0.4991 0.9446
# Input pattern 163:
0.5203 0.0032
# Input pattern 164:
0.5356 0.0581
# Input pattern 165:
0.5038 0.1156
# Input pattern 166:
0.5151 0.1987
# Input pattern 167:
0.5447 0.2371
# Input pattern 168:
0.5157 0.3236
# Input pattern 169:
0.5414 0.3404
# Input pattern 170:
0.5448 0.4351
# Input pattern 171:
0.5099 0.4793
# Input pattern 172:
0.5109 0.5135
# Input pattern 173:
0.5274 0.5846
# Input pattern 174:
0.5266 0.6412
# Input pattern 175:
0.5118 0.7099
# Input pattern 176:
0.5154 0.7729
# Input pattern 177:
0.5286 0.7946
# Input pattern 178:
0.5097 0.8603
# Input pattern 179:
0.5209 0.9235
# Input pattern 180:
0.5277 0.9465
# Input pattern 181:
0.6018 0.0029
# Input pattern 182:
0.6015 0.1007
# Input pattern 183:
0.6069 0.148
# Input pattern 184:
0.5645 0.1912
# Input pattern 185:
0.58 0.2574
# Input pattern 186:
0.5767 0.3153
# Input pattern 187:
0.5669 0.353
# Input pattern 188:
0.5857 0.4126
# Input pattern 189:
0.5624 0.4981
# Input pattern 190:
0.594 0.5463
# Input pattern 191:
0.5754 0.608
# Input pattern 192:
0.6007 0.6655
# Input pattern 193:
0.5665 0.6932
# Input pattern 194:
0.577 0.7563
# Input pattern 195:
0.5695 0.7834
# Input pattern 196:
0.582 0.8689
# Input pattern 197:
0.5769 0.9437
# Input pattern 198:
0.5781 0.9611
# Input pattern 199:
0.6563 0.0259
# Input pattern 200:
0.6263 0.0715
# Input pattern 201:
0.6637 0.1645
# Input pattern 202:
0.647 0.1822
# Input pattern 203:
0.6506 0.2343
# Input pattern 204:
0.629 0.3079
# Input pattern 205:
0.6334 0.3528
# Input pattern 206:
0.6652 0.3983
# Input pattern 207:
0.6452 0.4466
# Input pattern 208:
0.6162 0.5117
# Input pattern 209:
0.6662 0.5959
# Input pattern 210:
0.6593 0.6139
# Input pattern 211:
0.649 0.6911
# Input pattern 212:
0.6342 0.7616
# Input pattern 213:
0.6282 0.8063
# Input pattern 214:
0.6256 0.8551
# Input pattern 215:
0.6407 0.8977
# Input pattern 216:
0.6265 0.9678
# Input pattern 217:
0.6929 0.0444
# Input pattern 218:
0.7024 0.0868
# Input pattern 219:
0.715 0.1221
# Input pattern 220:
0.6724 0.1885
# Input pattern 221:
0.6743 0.2531
# Input pattern 222:
0.6985 0.2851
# Input pattern 223:
0.7064 0.3643
# Input pattern 224:
0.6902 0.4399
# Input pattern 225:
0.7142 0.4567
# Input pattern 226:
0.6759 0.5509
# Input pattern 227:
0.6754 0.5976
# Input pattern 228:
0.684 0.6312
# Input pattern 229:
0.6974 0.7181
# Input pattern 230:
0.6668 0.7312
# Input pattern 231:
0.7067 0.7997
# Input pattern 232:
0.6827 0.8868
# Input pattern 233:
0.6813 0.9286
# Input pattern 234:
0.7202 0.9868
# Input pattern 235:
0.7616 0.0402
# Input pattern 236:
0.767 0.0706
# Input pattern 237:
0.757 0.1557
# Input pattern 238:
0.7716 0.217
# Input pattern 239:
0.7724 0.2276
# Input pattern 240:
0.7431 0.3031
# Input pattern 241:
0.7718 0.3566
# Input pattern 242:
0.7369 0.39
# Input pattern 243:
0.7383 0.4878
# Input pattern 244:
0.7233 0.5092
# Input pattern 245:
0.7395 0.5851
# Input pattern 246:
0.7424 0.6601
# Input pattern 247:
0.7337 0.6979
# Input pattern 248:
0.7654 0.7739
# Input pattern 249:
0.7707 0.7853
# Input pattern 250:
0.7662 0.8709
# Input pattern 251:
0.7456 0.8903
# Input pattern 252:
0.7316 0.9861
# Input pattern 253:
0.7824 0.0174
# Input pattern 254:
0.792 0.097
# Input pattern 255:
0.7977 0.116
# Input pattern 256:
0.7984 0.1848
# Input pattern 257:
0.8176 0.24
# Input pattern 258:
0.8163 0.3077
# Input pattern 259:
0.8271 0.3741
# Input pattern 260:
0.8004 0.4158
# Input pattern 261:
0.804 0.4929
# Input pattern 262:
0.7854 0.5236
# Input pattern 263:
0.8075 0.5798
# Input pattern 264:
0.811 0.6388
# Input pattern 265:
0.8008 0.7048
# Input pattern 266:
0.7961 0.7559
# Input pattern 267:
0.8183 0.785
# Input pattern 268:
0.7959 0.8858
# Input pattern 269:
0.8314 0.944
# Input pattern 270:
0.7801 0.9904
# Input pattern 271:
0.8853 0.0501
# Input pattern 272:
0.8731 0.0931
# Input pattern 273:
0.8733 0.143
# Input pattern 274:
0.8771 0.1946
# Input pattern 275:
0.8459 0.2275
# Input pattern 276:
0.8838 0.3197
# Input pattern 277:
0.8432 0.379
# Input pattern 278:
0.85 0.4242
# Input pattern 279:
0.8531 0.4563
# Input pattern 280:
0.8431 0.5039
# Input pattern 281:
0.8375 0.5594
# Input pattern 282:
0.8383 0.6574
# Input pattern 283:
0.8621 0.6738
# Input pattern 284:
0.8625 0.7524
# Input pattern 285:
0.8609 0.7892
# Input pattern 286:
0.8575 0.8817
# Input pattern 287:
0.8547 0.9169
# Input pattern 288:
0.885 0.9574
# Input pattern 289:
0.9292 0.0269
# Input pattern 290:
0.9326 0.0755
# Input pattern 291:
0.919 0.1316
# Input pattern 292:
0.937 0.2175
# Input pattern 293:
0.924 0.2767
# Input pattern 294:
0.9296 0.3239
# Input pattern 295:
0.9386 0.3484
# Input pattern 296:
0.9437 0.4106
# Input pattern 297:
0.9165 0.4545
# Input pattern 298:
0.9345 0.5187
# Input pattern 299:
0.9272 0.5677
# Input pattern 300:
0.9084 0.6325
# Input pattern 301:
0.902 0.6686
# Input pattern 302:
0.9317 0.775
# Input pattern 303:
0.9015 0.7868
# Input pattern 304:
0.9082 0.8379
# Input pattern 305:
0.925 0.9094
# Input pattern 306:
0.9201 0.9948
# Input pattern 307:
0.9923 0.0512
# Input pattern 308:
0.9964 0.0883
# Input pattern 309:
0.9724 0.1132
# Input pattern 310:
0.9501 0.1958
# Input pattern 311:
0.992 0.2463
# Input pattern 312:
0.9447 0.2896
# Input pattern 313:
0.9867 0.3421
# Input pattern 314:
0.9555 0.4048
# Input pattern 315:
0.9783 0.4909
# Input pattern 316:
0.9566 0.5333
# Input pattern 317:
0.9739 0.5803
# Input pattern 318:
0.9767 0.6563
# Input pattern 319:
0.9565 0.6943
# Input pattern 320:
0.9499 0.7507
# Input pattern 321:
0.9884 0.8333
# Input pattern 322:
0.9709 0.8498
# Input pattern 323:
0.9766 0.9095
# Input pattern 324:
0.9509 0.9736
