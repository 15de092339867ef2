SNNS pattern definition file V3.2
generated at Thu Dec 31 12:30:32 2026


No. of patterns : 180
No. of input units : 2
No. of output units : 3

# snnslab 1 columns ["x", "y", "A", "B", "C"]
# Input pattern 1:
0.8944 0.2355
# Output pattern 1:
1 0 0
# Input pattern 2:
0.4441 0.5167
# Output pattern 2:
0 1 0
# Input pattern 3:
0.2942 0.1463
# Output pattern 3:
0 0 1
# Input pattern 4:
0.8804 0.185
# Output pattern 4:
1 0 0
# Input pattern 5:
0.4877 0.5744
# Output pattern 5:
0 1 0
# Input pattern 6:
0.5116 0.128
# Output pattern 6:
0 0 1
# Input pattern 7:
0.9772 0.3552
# Output pattern 7:
1 0 0
# Input pattern 8:
0.5599 0.4699
# Output pattern 8:
0 1 0
# Input pattern 9:
0.6095 0.0777
# Output pattern 9:
0 0 1
# Input pattern 10:
0.8986 0.3677
# Output pattern 10:
1 0 0
# Input pattern 11:
0.4588 0.4801
# Output pattern 11:
0 1 0
# Input pattern 12:
0.3394 0.0312
# Output pattern 12:
0 0 1
# Input pattern 13:
0.9276 0.3422
# Output pattern 13:
1 0 0
# Input pattern 14:
0.3988 0.4756
# Output pattern 14:
0 1 0
# Input pattern 15:
0.4564 0.158
# Output pattern 15:
0 0 1
# Input pattern 16:
0.9582 0.3799
# Output pattern 16:
1 0 0
# Input pattern 17:
0.4931 0.5718
# Output pattern 17:
0 1 0
# Input pattern 18:
0.4806 0.1521
# Output pattern 18:
0 0 1
# Input pattern 19:
0.9068 0.3887
# Output pattern 19:
1 0 0
# Input pattern 20:
0.599 0.4594
# Output pattern 20:
0 1 0
# Input pattern 21:
0.3465 0.0965
# Output pattern 21:
0 0 1
# Input pattern 22:
0.9372 0.4444
# Output pattern 22:
1 0 0
# Input pattern 23:
0.5413 0.4867
# Output pattern 23:
0 1 0
# Input pattern 24:
0.4004 0.0576
# Output pattern 24:
0 0 1
# Input pattern 25:
0.938 0.452
# Output pattern 25:
1 0 0
# Input pattern 26:
0.6556 0.5163
# Output pattern 26:
0 1 0
# Input pattern 27:
0.7417 0.1626
# Output pattern 27:
0 0 1
# Input pattern 28:
0.9166 0.4683
# Output pattern 28:
1 0 0
# Input pattern 29:
0.5377 0.4498
# Output pattern 29:
0 1 0
# Input pattern 30:
0.401 0.0817
# Output pattern 30:
0 0 1
# Input pattern 31:
0.9387 0.5388
# Output pattern 31:
1 0 0
# Input pattern 32:
0.4392 0.5351
# Output pattern 32:
0 1 0
# Input pattern 33:
0.4926 0.0479
# Output pattern 33:
0 0 1
# Input pattern 34:
0.9099 0.5745
# Output pattern 34:
1 0 0
# Input pattern 35:
0.4712 0.5465
# Output pattern 35:
0 1 0
# Input pattern 36:
0.5567 0.0553
# Output pattern 36:
0 0 1
# Input pattern 37:
0.8461 0.6155
# Output pattern 37:
1 0 0
# Input pattern 38:
0.3829 0.5697
# Output pattern 38:
0 1 0
# Input pattern 39:
0.4518 0.0688
# Output pattern 39:
0 0 1
# Input pattern 40:
0.957 0.5441
# Output pattern 40:
1 0 0
# Input pattern 41:
0.4325 0.6492
# Output pattern 41:
0 1 0
# Input pattern 42:
0.4376 0.0534
# Output pattern 42:
0 0 1
# Input pattern 43:
0.7921 0.574
# Output pattern 43:
1 0 0
# Input pattern 44:
0.4784 0.6023
# Output pattern 44:
0 1 0
# Input pattern 45:
0.2955 0.0717
# Output pattern 45:
0 0 1
# Input pattern 46:
0.8798 0.663
# Output pattern 46:
1 0 0
# Input pattern 47:
0.3954 0.5522
# Output pattern 47:
0 1 0
# Input pattern 48:
0.4116 0.1053
# Output pattern 48:
0 0 1
# Input pattern 49:
0.8726 0.7094
# Output pattern 49:
1 0 0
# Input pattern 50:
0.4334 0.4835
# Output pattern 50:
0 1 0
# Input pattern 51:
0.509 0.1963
# Output pattern 51:
0 0 1
# Input pattern 52:
0.8198 0.7132
# Output pattern 52:
1 0 0
# Input pattern 53:
0.5018 0.4962
# Output pattern 53:
0 1 0
# Input pattern 54:
0.6056 0.1074
# Output pattern 54:
0 0 1
# Input pattern 55:
0.7851 0.7568
# Output pattern 55:
1 0 0
# Input pattern 56:
0.5198 0.5761
# Output pattern 56:
0 1 0
# Input pattern 57:
0.5944 0.0856
# Output pattern 57:
0 0 1
# Input pattern 58:
0.7259 0.724
# Output pattern 58:
1 0 0
# Input pattern 59:
0.549 0.5134
# Output pattern 59:
0 1 0
# Input pattern 60:
0.6883 0.1475
# Output pattern 60:
0 0 1
# Input pattern 61:
0.7587 0.8303
# Output pattern 61:
1 0 0
# Input pattern 62:
0.3977 0.4597
# Output pattern 62:
0 1 0
# Input pattern 63:
0.3237 0.1578
# Output pattern 63:
0 0 1
# Input pattern 64:
0.6953 0.7309
# Output pattern 64:
1 0 0
# Input pattern 65:
0.4853 0.3609
# Output pattern 65:
0 1 0
# Input pattern 66:
0.6061 -0.0143
# Output pattern 66:
0 0 1
# Input pattern 67:
0.6792 0.8271
# Output pattern 67:
1 0 0
# Input pattern 68:
0.5564 0.502
# Output pattern 68:
0 1 0
# Input pattern 69:
0.4027 0.0963
# Output pattern 69:
0 0 1
# Input pattern 70:
0.6673 0.854
# Output pattern 70:
1 0 0
# Input pattern 71:
0.4812 0.5911
# Output pattern 71:
0 1 0
# Input pattern 72:
0.2493 0.0666
# Output pattern 72:
0 0 1
# Input pattern 73:
0.576 0.8571
# Output pattern 73:
1 0 0
# Input pattern 74:
0.5501 0.5366
# Output pattern 74:
0 1 0
# Input pattern 75:
0.3767 0.1454
# Output pattern 75:
0 0 1
# Input pattern 76:
0.6658 0.7644
# Output pattern 76:
1 0 0
# Input pattern 77:
0.4249 0.5433
# Output pattern 77:
0 1 0
# Input pattern 78:
0.5391 0.2513
# Output pattern 78:
0 0 1
# Input pattern 79:
0.6035 0.8772
# Output pattern 79:
1 0 0
# Input pattern 80:
0.526 0.4536
# Output pattern 80:
0 1 0
# Input pattern 81:
0.4487 0.1777
# Output pattern 81:
0 0 1
# Input pattern 82:
0.5733 0.8741
# Output pattern 82:
1 0 0
# Input pattern 83:
0.5782 0.5581
# Output pattern 83:
0 1 0
# Input pattern 84:
0.5103 0.1335
# Output pattern 84:
0 0 1
# Input pattern 85:
0.637 0.8489
# Output pattern 85:
1 0 0
# Input pattern 86:
0.3523 0.5291
# Output pattern 86:
0 1 0
# Input pattern 87:
0.3492 0.0245
# Output pattern 87:
0 0 1
# Input pattern 88:
0.5028 0.8089
# Output pattern 88:
1 0 0
# Input pattern 89:
0.4051 0.6052
# Output pattern 89:
0 1 0
# Input pattern 90:
0.4003 0.1581
# Output pattern 90:
0 0 1
# Input pattern 91:
0.5119 0.8319
# Output pattern 91:
1 0 0
# Input pattern 92:
0.5605 0.4372
# Output pattern 92:
0 1 0
# Input pattern 93:
0.7058 0.1502
# Output pattern 93:
0 0 1
# Input pattern 94:
0.4508 0.8337
# Output pattern 94:
1 0 0
# Input pattern 95:
0.4336 0.5276
# Output pattern 95:
0 1 0
# Input pattern 96:
0.5648 0.0781
# Output pattern 96:
0 0 1
# Input pattern 97:
0.4562 0.7915
# Output pattern 97:
1 0 0
# Input pattern 98:
0.4821 0.6344
# Output pattern 98:
0 1 0
# Input pattern 99:
0.6995 0.1872
# Output pattern 99:
0 0 1
# Input pattern 100:
0.3415 0.7312
# Output pattern 100:
1 0 0
# Input pattern 101:
0.5556 0.4988
# Output pattern 101:
0 1 0
# Input pattern 102:
0.431 0.1177
# Output pattern 102:
0 0 1
# Input pattern 103:
0.4236 0.8241
# Output pattern 103:
1 0 0
# Input pattern 104:
0.5433 0.3676
# Output pattern 104:
0 1 0
# Input pattern 105:
0.3705 0.1934
# Output pattern 105:
0 0 1
# Input pattern 106:
0.4095 0.8116
# Output pattern 106:
1 0 0
# Input pattern 107:
0.5232 0.585
# Output pattern 107:
0 1 0
# Input pattern 108:
0.5528 0.1152
# Output pattern 108:
0 0 1
# Input pattern 109:
0.2936 0.8201
# Output pattern 109:
1 0 0
# Input pattern 110:
0.4866 0.4667
# Output pattern 110:
0 1 0
# Input pattern 111:
0.5529 0.142
# Output pattern 111:
0 0 1
# Input pattern 112:
0.2952 0.7382
# Output pattern 112:
1 0 0
# Input pattern 113:
0.5424 0.6669
# Output pattern 113:
0 1 0
# Input pattern 114:
0.4465 0.0579
# Output pattern 114:
0 0 1
# Input pattern 115:
0.2387 0.8448
# Output pattern 115:
1 0 0
# Input pattern 116:
0.5154 0.4359
# Output pattern 116:
0 1 0
# Input pattern 117:
0.3331 0.0331
# Output pattern 117:
0 0 1
# Input pattern 118:
0.2652 0.7749
# Output pattern 118:
1 0 0
# Input pattern 119:
0.6084 0.3791
# Output pattern 119:
0 1 0
# Input pattern 120:
0.56 0.2309
# Output pattern 120:
0 0 1
# Input pattern 121:
0.2179 0.7132
# Output pattern 121:
1 0 0
# Input pattern 122:
0.5377 0.4764
# Output pattern 122:
0 1 0
# Input pattern 123:
0.2791 0.1269
# Output pattern 123:
0 0 1
# Input pattern 124:
0.2438 0.7178
# Output pattern 124:
1 0 0
# Input pattern 125:
0.5698 0.4563
# Output pattern 125:
0 1 0
# Input pattern 126:
0.5534 0.0708
# Output pattern 126:
0 0 1
# Input pattern 127:
0.1583 0.6965
# Output pattern 127:
1 0 0
# Input pattern 128:
0.5993 0.5425
# Output pattern 128:
0 1 0
# Input pattern 129:
0.5266 0.0652
# Output pattern 129:
0 0 1
# Input pattern 130:
0.1343 0.6881
# Output pattern 130:
1 0 0
# Input pattern 131:
0.3705 0.372
# Output pattern 131:
0 1 0
# Input pattern 132:
0.6561 0.0903
# Output pattern 132:
0 0 1
# Input pattern 133:
0.199 0.6244
# Output pattern 133:
1 0 0
# Input pattern 134:
0.4763 0.6171
# Output pattern 134:
0 1 0
# Input pattern 135:
0.5131 0.1542
# Output pattern 135:
0 0 1
# Input pattern 136:
0.1959 0.6075
# Output pattern 136:
1 0 0
# Input pattern 137:
0.5095 0.525
# Output pattern 137:
0 1 0
# Input pattern 138:
0.4441 0.0304
# Output pattern 138:
0 0 1
# Input pattern 139:
0.1314 0.5762
# Output pattern 139:
1 0 0
# Input pattern 140:
0.4823 0.5753
# Output pattern 140:
0 1 0
# Input pattern 141:
0.4309 0.1581
# Output pattern 141:
0 0 1
# Input pattern 142:
0.1045 0.5861
# Output pattern 142:
1 0 0
# Input pattern 143:
0.5283 0.541
# Output pattern 143:
0 1 0
# Input pattern 144:
0.489 0.1315
# Output pattern 144:
0 0 1
# Input pattern 145:
0.0859 0.5299
# Output pattern 145:
1 0 0
# Input pattern 146:
0.4261 0.6091
# Output pattern 146:
0 1 0
# Input pattern 147:
0.3595 0.1272
# Output pattern 147:
0 0 1
# Input pattern 148:
0.0679 0.4984
# Output pattern 148:
1 0 0
# Input pattern 149:
0.6022 0.4224
# Output pattern 149:
0 1 0
# Input pattern 150:
0.5947 0.1218
# Output pattern 150:
0 0 1
# Input pattern 151:
0.0257 0.4934
# Output pattern 151:
1 0 0
# Input pattern 152:
0.6726 0.5742
# Output pattern 152:
0 1 0
# Input pattern 153:
0.748 0.1096
# Output pattern 153:
0 0 1
# Input pattern 154:
0.0998 0.5126
# Output pattern 154:
1 0 0
# Input pattern 155:
0.4634 0.3772
# Output pattern 155:
0 1 0
# Input pattern 156:
0.3646 0.0391
# Output pattern 156:
0 0 1
# Input pattern 157:
0.1068 0.5467
# Output pattern 157:
1 0 0
# Input pattern 158:
0.5493 0.5618
# Output pattern 158:
0 1 0
# Input pattern 159:
0.6498 0.117
# Output pattern 159:
0 0 1
# Input pattern 160:
0.0927 0.4021
# Output pattern 160:
1 0 0
# Input pattern 161:
0.4553 0.3857
# Output pattern 161:
0 1 0
# Input pattern 162:
0.6315 0.1429
# Output pattern 162:
0 0 1
# Input pattern 163:
0.1558 0.3504
# Output pattern 163:
1 0 0
# Input pattern 164:
0.5843 0.4759
# Output pattern 164:
0 1 0
# Input pattern 165:
0.7113 0.1833
# Output pattern 165:
0 0 1
# Input pattern 166:
0.1224 0.3262
# Output pattern 166:
1 0 0
# Input pattern 167:
0.4646 0.7334
# Output pattern 167:
0 1 0
# Input pattern 168:
0.4509 0.1337
# Output pattern 168:
0 0 1
# Input pattern 169:
0.1025 0.258
# Output pattern 169:
1 0 0
# Input pattern 170:
0.6596 0.5915
# Output pattern 170:
0 1 0
# Input pattern 171:
0.6411 0.0582
# Output pattern 171:
0 0 1
# Input pattern 172:
0.1308 0.3031
# Output pattern 172:
1 0 0
# Input pattern 173:
0.4658 0.5687
# Output pattern 173:
0 1 0
# Input pattern 174:
0.6886 0.1806
# Output pattern 174:
0 0 1
# Input pattern 175:
0.0644 0.3498
# Output pattern 175:
1 0 0
# Input pattern 176:
0.3289 0.528
# Output pattern 176:
0 1 0
# Input pattern 177:
0.6278 0.11
# Output pattern 177:
0 0 1
# Input pattern 178:
0.1438 0.2583
# Output pattern 178:
1 0 0
# Input pattern 179:
0.443 0.4236
# Output pattern 179:
0 1 0
# Input pattern 180:
0.5393 0.0641
# Output pattern 180:
0 0 1
