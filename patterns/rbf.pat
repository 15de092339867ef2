SNNS pattern definition file V3.2
generated at Thu Dec 31 12:30:32 2026


No. of patterns : 120
No. of input units : 2
No. of output units : 2

# snnslab 1 columns ["x", "y", "A", "B"]
# Input pattern 1:
1.0415 0.0986
# Output pattern 1:
1 0
# Input pattern 2:
0.1829 0.217
# Output pattern 2:
0 1
# Input pattern 3:
1.0382 -0.1032
# Output pattern 3:
1 0
# Input pattern 4:
-0.2945 0.4208
# Output pattern 4:
0 1
# Input pattern 5:
1.103 0.1599
# Output pattern 5:
1 0
# Input pattern 6:
0.3114 0.1736
# Output pattern 6:
0 1
# Input pattern 7:
0.9228 0.2288
# Output pattern 7:
1 0
# Input pattern 8:
-0.1374 0.3116
# Output pattern 8:
0 1
# Input pattern 9:
1.0212 0.2467
# Output pattern 9:
1 0
# Input pattern 10:
-0.0783 0.1279
# Output pattern 10:
0 1
# Input pattern 11:
0.9682 0.3287
# Output pattern 11:
1 0
# Input pattern 12:
-0.0065 0.2007
# Output pattern 12:
0 1
# Input pattern 13:
0.861 0.2945
# Output pattern 13:
1 0
# Input pattern 14:
0.002 0.1193
# Output pattern 14:
0 1
# Input pattern 15:
0.8735 0.436
# Output pattern 15:
1 0
# Input pattern 16:
0.0475 -0.0655
# Output pattern 16:
0 1
# Input pattern 17:
0.9154 0.3781
# Output pattern 17:
1 0
# Input pattern 18:
0.051 -0.1273
# Output pattern 18:
0 1
# Input pattern 19:
0.7935 0.4302
# Output pattern 19:
1 0
# Input pattern 20:
0.1134 -0.196
# Output pattern 20:
0 1
# Input pattern 21:
0.8625 0.4746
# Output pattern 21:
1 0
# Input pattern 22:
0.0073 0.0672
# Output pattern 22:
0 1
# Input pattern 23:
0.9886 0.6736
# Output pattern 23:
1 0
# Input pattern 24:
0.1603 -0.1593
# Output pattern 24:
0 1
# Input pattern 25:
0.4774 0.3697
# Output pattern 25:
1 0
# Input pattern 26:
0.2587 -0.2469
# Output pattern 26:
0 1
# Input pattern 27:
0.7489 0.5876
# Output pattern 27:
1 0
# Input pattern 28:
0.2027 -0.1872
# Output pattern 28:
0 1
# Input pattern 29:
0.7604 0.7044
# Output pattern 29:
1 0
# Input pattern 30:
0.2991 -0.4174
# Output pattern 30:
0 1
# Input pattern 31:
0.9518 0.583
# Output pattern 31:
1 0
# Input pattern 32:
0.4024 -0.3873
# Output pattern 32:
0 1
# Input pattern 33:
0.6132 0.9977
# Output pattern 33:
1 0
# Input pattern 34:
0.2148 -0.4606
# Output pattern 34:
0 1
# Input pattern 35:
0.6951 0.8661
# Output pattern 35:
1 0
# Input pattern 36:
0.3356 -0.1913
# Output pattern 36:
0 1
# Input pattern 37:
0.5131 0.6205
# Output pattern 37:
1 0
# Input pattern 38:
0.2841 -0.3991
# Output pattern 38:
0 1
# Input pattern 39:
0.5505 0.8608
# Output pattern 39:
1 0
# Input pattern 40:
0.213 -0.4479
# Output pattern 40:
0 1
# Input pattern 41:
0.3373 0.7928
# Output pattern 41:
1 0
# Input pattern 42:
0.6234 -0.5032
# Output pattern 42:
0 1
# Input pattern 43:
0.4287 0.7859
# Output pattern 43:
1 0
# Input pattern 44:
0.4872 -0.4715
# Output pattern 44:
0 1
# Input pattern 45:
0.377 0.9328
# Output pattern 45:
1 0
# Input pattern 46:
0.6952 -0.4417
# Output pattern 46:
0 1
# Input pattern 47:
0.3435 0.8799
# Output pattern 47:
1 0
# Input pattern 48:
0.8975 -0.5156
# Output pattern 48:
0 1
# Input pattern 49:
0.3599 1.0644
# Output pattern 49:
1 0
# Input pattern 50:
0.6402 -0.5725
# Output pattern 50:
0 1
# Input pattern 51:
0.2758 0.8732
# Output pattern 51:
1 0
# Input pattern 52:
0.754 -0.5584
# Output pattern 52:
0 1
# Input pattern 53:
0.2731 0.9225
# Output pattern 53:
1 0
# Input pattern 54:
0.8111 -0.5618
# Output pattern 54:
0 1
# Input pattern 55:
0.2382 0.8625
# Output pattern 55:
1 0
# Input pattern 56:
0.6668 -0.4916
# Output pattern 56:
0 1
# Input pattern 57:
0.1895 0.9944
# Output pattern 57:
1 0
# Input pattern 58:
0.8512 -0.7376
# Output pattern 58:
0 1
# Input pattern 59:
-0.1232 0.962
# Output pattern 59:
1 0
# Input pattern 60:
1.0499 -0.4416
# Output pattern 60:
0 1
# Input pattern 61:
-0.0201 1.0324
# Output pattern 61:
1 0
# Input pattern 62:
1.0858 -0.5803
# Output pattern 62:
0 1
# Input pattern 63:
-0.1976 0.8639
# Output pattern 63:
1 0
# Input pattern 64:
0.9679 -0.2522
# Output pattern 64:
0 1
# Input pattern 65:
-0.1088 0.9351
# Output pattern 65:
1 0
# Input pattern 66:
1.2384 -0.7279
# Output pattern 66:
0 1
# Input pattern 67:
-0.157 1.0738
# Output pattern 67:
1 0
# Input pattern 68:
1.0917 -0.5722
# Output pattern 68:
0 1
# Input pattern 69:
-0.4352 1.002
# Output pattern 69:
1 0
# Input pattern 70:
1.0508 -0.5512
# Output pattern 70:
0 1
# Input pattern 71:
-0.1417 0.9217
# Output pattern 71:
1 0
# Input pattern 72:
1.2336 -0.4103
# Output pattern 72:
0 1
# Input pattern 73:
-0.4365 1.031
# Output pattern 73:
1 0
# Input pattern 74:
1.4547 -0.8661
# Output pattern 74:
0 1
# Input pattern 75:
-0.3584 1.0288
# Output pattern 75:
1 0
# Input pattern 76:
1.3938 -0.7154
# Output pattern 76:
0 1
# Input pattern 77:
-0.4787 0.7215
# Output pattern 77:
1 0
# Input pattern 78:
1.5705 -0.4791
# Output pattern 78:
0 1
# Input pattern 79:
-0.4978 0.8213
# Output pattern 79:
1 0
# Input pattern 80:
1.5504 -0.6026
# Output pattern 80:
0 1
# Input pattern 81:
-0.4374 0.871
# Output pattern 81:
1 0
# Input pattern 82:
1.7498 -0.2053
# Output pattern 82:
0 1
# Input pattern 83:
-0.7705 0.6749
# Output pattern 83:
1 0
# Input pattern 84:
1.447 -0.3736
# Output pattern 84:
0 1
# Input pattern 85:
-0.5115 0.8681
# Output pattern 85:
1 0
# Input pattern 86:
1.5367 -0.3894
# Output pattern 86:
0 1
# Input pattern 87:
-0.7353 0.7524
# Output pattern 87:
1 0
# Input pattern 88:
1.5066 -0.1285
# Output pattern 88:
0 1
# Input pattern 89:
-0.6442 0.7727
# Output pattern 89:
1 0
# Input pattern 90:
1.5813 -0.352
# Output pattern 90:
0 1
# Input pattern 91:
-0.6296 0.7091
# Output pattern 91:
1 0
# Input pattern 92:
1.795 -0.356
# Output pattern 92:
0 1
# Input pattern 93:
-0.7812 0.6072
# Output pattern 93:
1 0
# Input pattern 94:
1.7411 -0.3059
# Output pattern 94:
0 1
# Input pattern 95:
-0.676 0.3263
# Output pattern 95:
1 0
# Input pattern 96:
1.7867 -0.3368
# Output pattern 96:
0 1
# Input pattern 97:
-0.85 0.5568
# Output pattern 97:
1 0
# Input pattern 98:
1.7808 -0.1776
# Output pattern 98:
0 1
# Input pattern 99:
-1.0326 0.5476
# Output pattern 99:
1 0
# Input pattern 100:
1.8215 -0.1009
# Output pattern 100:
0 1
# Input pattern 101:
-0.9655 0.5646
# Output pattern 101:
1 0
# Input pattern 102:
1.8522 0.0293
# Output pattern 102:
0 1
# Input pattern 103:
-0.9257 0.4935
# Output pattern 103:
1 0
# Input pattern 104:
1.8719 -0.0296
# Output pattern 104:
0 1
# Input pattern 105:
-0.7851 0.4101
# Output pattern 105:
1 0
# Input pattern 106:
1.8516 -0.0273
# Output pattern 106:
0 1
# Input pattern 107:
-1.0545 0.1324
# Output pattern 107:
1 0
# Input pattern 108:
1.7977 0.1482
# Output pattern 108:
0 1
# Input pattern 109:
-0.7544 0.2497
# Output pattern 109:
1 0
# Input pattern 110:
1.8277 0.0474
# Output pattern 110:
0 1
# Input pattern 111:
-1.06 0.2287
# Output pattern 111:
1 0
# Input pattern 112:
2.0205 0.2369
# Output pattern 112:
0 1
# Input pattern 113:
-1.0102 0.2613
# Output pattern 113:
1 0
# Input pattern 114:
1.9393 -0.0014
# Output pattern 114:
0 1
# Input pattern 115:
-0.9903 0.1079
# Output pattern 115:
1 0
# Input pattern 116:
2.0448 0.3249
# Output pattern 116:
0 1
# Input pattern 117:
-1.0843 0.1096
# Output pattern 117:
1 0
# Input pattern 118:
1.8291 0.4392
# Output pattern 118:
0 1
# Input pattern 119:
-1.1241 0.0799
# Output pattern 119:
1 0
# Input pattern 120:
1.9159 0.2649
# Output pattern 120:
0 1
