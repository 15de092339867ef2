SNNS pattern definition file V3.2
generated at Thu Dec 31 10:43:43 2026


No. of patterns : 150
No. of input units : 4
No. of output units : 3

# Iris flowers measured by Edgar Anderson, as published in R. A. Fisher (1936),

# The use of multiple measurements in taxonomic problems, Annals of Eugenics 7, 179-188.

# Each measurement is scaled to 0..1; iris.csv has them in centimetres.

# snnslab 1 columns ["sepal length", "sepal width", "petal length", "petal width", "setosa", "versicolor", "virginica"]
# Input pattern 1: setosa
0.2222 0.625 0.0678 0.0417
# Output pattern 1:
1 0 0
# Input pattern 2: setosa
0.1667 0.4167 0.0678 0.0417
# Output pattern 2:
1 0 0
# Input pattern 3: setosa
0.1111 0.5 0.0508 0.0417
# Output pattern 3:
1 0 0
# Input pattern 4: setosa
0.0833 0.4583 0.0847 0.0417
# Output pattern 4:
1 0 0
# Input pattern 5: setosa
0.1944 0.6667 0.0678 0.0417
# Output pattern 5:
1 0 0
# Input pattern 6: setosa
0.3056 0.7917 0.1186 0.125
# Output pattern 6:
1 0 0
# Input pattern 7: setosa
0.0833 0.5833 0.0678 0.0833
# Output pattern 7:
1 0 0
# Input pattern 8: setosa
0.1944 0.5833 0.0847 0.0417
# Output pattern 8:
1 0 0
# Input pattern 9: setosa
0.0278 0.375 0.0678 0.0417
# Output pattern 9:
1 0 0
# Input pattern 10: setosa
0.1667 0.4583 0.0847 0
# Output pattern 10:
1 0 0
# Input pattern 11: setosa
0.3056 0.7083 0.0847 0.0417
# Output pattern 11:
1 0 0
# Input pattern 12: setosa
0.1389 0.5833 0.1017 0.0417
# Output pattern 12:
1 0 0
# Input pattern 13: setosa
0.1389 0.4167 0.0678 0
# Output pattern 13:
1 0 0
# Input pattern 14: setosa
0 0.4167 0.0169 0
# Output pattern 14:
1 0 0
# Input pattern 15: setosa
0.4167 0.8333 0.0339 0.0417
# Output pattern 15:
1 0 0
# Input pattern 16: setosa
0.3889 1 0.0847 0.125
# Output pattern 16:
1 0 0
# Input pattern 17: setosa
0.3056 0.7917 0.0508 0.125
# Output pattern 17:
1 0 0
# Input pattern 18: setosa
0.2222 0.625 0.0678 0.0833
# Output pattern 18:
1 0 0
# Input pattern 19: setosa
0.3889 0.75 0.1186 0.0833
# Output pattern 19:
1 0 0
# Input pattern 20: setosa
0.2222 0.75 0.0847 0.0833
# Output pattern 20:
1 0 0
# Input pattern 21: setosa
0.3056 0.5833 0.1186 0.0417
# Output pattern 21:
1 0 0
# Input pattern 22: setosa
0.2222 0.7083 0.0847 0.125
# Output pattern 22:
1 0 0
# Input pattern 23: setosa
0.0833 0.6667 0 0.0417
# Output pattern 23:
1 0 0
# Input pattern 24: setosa
0.2222 0.5417 0.1186 0.1667
# Output pattern 24:
1 0 0
# Input pattern 25: setosa
0.1389 0.5833 0.1525 0.0417
# Output pattern 25:
1 0 0
# Input pattern 26: setosa
0.1944 0.4167 0.1017 0.0417
# Output pattern 26:
1 0 0
# Input pattern 27: setosa
0.1944 0.5833 0.1017 0.125
# Output pattern 27:
1 0 0
# Input pattern 28: setosa
0.25 0.625 0.0847 0.0417
# Output pattern 28:
1 0 0
# Input pattern 29: setosa
0.25 0.5833 0.0678 0.0417
# Output pattern 29:
1 0 0
# Input pattern 30: setosa
0.1111 0.5 0.1017 0.0417
# Output pattern 30:
1 0 0
# Input pattern 31: setosa
0.1389 0.4583 0.1017 0.0417
# Output pattern 31:
1 0 0
# Input pattern 32: setosa
0.3056 0.5833 0.0847 0.125
# Output pattern 32:
1 0 0
# Input pattern 33: setosa
0.25 0.875 0.0847 0
# Output pattern 33:
1 0 0
# Input pattern 34: setosa
0.3333 0.9167 0.0678 0.0417
# Output pattern 34:
1 0 0
# Input pattern 35: setosa
0.1667 0.4583 0.0847 0.0417
# Output pattern 35:
1 0 0
# Input pattern 36: setosa
0.1944 0.5 0.0339 0.0417
# Output pattern 36:
1 0 0
# Input pattern 37: setosa
0.3333 0.625 0.0508 0.0417
# Output pattern 37:
1 0 0
# Input pattern 38: setosa
0.1667 0.6667 0.0678 0
# Output pattern 38:
1 0 0
# Input pattern 39: setosa
0.0278 0.4167 0.0508 0.0417
# Output pattern 39:
1 0 0
# Input pattern 40: setosa
0.2222 0.5833 0.0847 0.0417
# Output pattern 40:
1 0 0
# Input pattern 41: setosa
0.1944 0.625 0.0508 0.0833
# Output pattern 41:
1 0 0
# Input pattern 42: setosa
0.0556 0.125 0.0508 0.0833
# Output pattern 42:
1 0 0
# Input pattern 43: setosa
0.0278 0.5 0.0508 0.0417
# Output pattern 43:
1 0 0
# Input pattern 44: setosa
0.1944 0.625 0.1017 0.2083
# Output pattern 44:
1 0 0
# Input pattern 45: setosa
0.2222 0.75 0.1525 0.125
# Output pattern 45:
1 0 0
# Input pattern 46: setosa
0.1389 0.4167 0.0678 0.0833
# Output pattern 46:
1 0 0
# Input pattern 47: setosa
0.2222 0.75 0.1017 0.0417
# Output pattern 47:
1 0 0
# Input pattern 48: setosa
0.0833 0.5 0.0678 0.0417
# Output pattern 48:
1 0 0
# Input pattern 49: setosa
0.2778 0.7083 0.0847 0.0417
# Output pattern 49:
1 0 0
# Input pattern 50: setosa
0.1944 0.5417 0.0678 0.0417
# Output pattern 50:
1 0 0
# Input pattern 51: versicolor
0.75 0.5 0.6271 0.5417
# Output pattern 51:
0 1 0
# Input pattern 52: versicolor
0.5833 0.5 0.5932 0.5833
# Output pattern 52:
0 1 0
# Input pattern 53: versicolor
0.7222 0.4583 0.661 0.5833
# Output pattern 53:
0 1 0
# Input pattern 54: versicolor
0.3333 0.125 0.5085 0.5
# Output pattern 54:
0 1 0
# Input pattern 55: versicolor
0.6111 0.3333 0.6102 0.5833
# Output pattern 55:
0 1 0
# Input pattern 56: versicolor
0.3889 0.3333 0.5932 0.5
# Output pattern 56:
0 1 0
# Input pattern 57: versicolor
0.5556 0.5417 0.6271 0.625
# Output pattern 57:
0 1 0
# Input pattern 58: versicolor
0.1667 0.1667 0.3898 0.375
# Output pattern 58:
0 1 0
# Input pattern 59: versicolor
0.6389 0.375 0.6102 0.5
# Output pattern 59:
0 1 0
# Input pattern 60: versicolor
0.25 0.2917 0.4915 0.5417
# Output pattern 60:
0 1 0
# Input pattern 61: versicolor
0.1944 0 0.4237 0.375
# Output pattern 61:
0 1 0
# Input pattern 62: versicolor
0.4444 0.4167 0.5424 0.5833
# Output pattern 62:
0 1 0
# Input pattern 63: versicolor
0.4722 0.0833 0.5085 0.375
# Output pattern 63:
0 1 0
# Input pattern 64: versicolor
0.5 0.375 0.6271 0.5417
# Output pattern 64:
0 1 0
# Input pattern 65: versicolor
0.3611 0.375 0.4407 0.5
# Output pattern 65:
0 1 0
# Input pattern 66: versicolor
0.6667 0.4583 0.5763 0.5417
# Output pattern 66:
0 1 0
# Input pattern 67: versicolor
0.3611 0.4167 0.5932 0.5833
# Output pattern 67:
0 1 0
# Input pattern 68: versicolor
0.4167 0.2917 0.5254 0.375
# Output pattern 68:
0 1 0
# Input pattern 69: versicolor
0.5278 0.0833 0.5932 0.5833
# Output pattern 69:
0 1 0
# Input pattern 70: versicolor
0.3611 0.2083 0.4915 0.4167
# Output pattern 70:
0 1 0
# Input pattern 71: versicolor
0.4444 0.5 0.6441 0.7083
# Output pattern 71:
0 1 0
# Input pattern 72: versicolor
0.5 0.3333 0.5085 0.5
# Output pattern 72:
0 1 0
# Input pattern 73: versicolor
0.5556 0.2083 0.661 0.5833
# Output pattern 73:
0 1 0
# Input pattern 74: versicolor
0.5 0.3333 0.6271 0.4583
# Output pattern 74:
0 1 0
# Input pattern 75: versicolor
0.5833 0.375 0.5593 0.5
# Output pattern 75:
0 1 0
# Input pattern 76: versicolor
0.6389 0.4167 0.5763 0.5417
# Output pattern 76:
0 1 0
# Input pattern 77: versicolor
0.6944 0.3333 0.6441 0.5417
# Output pattern 77:
0 1 0
# Input pattern 78: versicolor
0.6667 0.4167 0.678 0.6667
# Output pattern 78:
0 1 0
# Input pattern 79: versicolor
0.4722 0.375 0.5932 0.5833
# Output pattern 79:
0 1 0
# Input pattern 80: versicolor
0.3889 0.25 0.4237 0.375
# Output pattern 80:
0 1 0
# Input pattern 81: versicolor
0.3333 0.1667 0.4746 0.4167
# Output pattern 81:
0 1 0
# Input pattern 82: versicolor
0.3333 0.1667 0.4576 0.375
# Output pattern 82:
0 1 0
# Input pattern 83: versicolor
0.4167 0.2917 0.4915 0.4583
# Output pattern 83:
0 1 0
# Input pattern 84: versicolor
0.4722 0.2917 0.6949 0.625
# Output pattern 84:
0 1 0
# Input pattern 85: versicolor
0.3056 0.4167 0.5932 0.5833
# Output pattern 85:
0 1 0
# Input pattern 86: versicolor
0.4722 0.5833 0.5932 0.625
# Output pattern 86:
0 1 0
# Input pattern 87: versicolor
0.6667 0.4583 0.6271 0.5833
# Output pattern 87:
0 1 0
# Input pattern 88: versicolor
0.5556 0.125 0.5763 0.5
# Output pattern 88:
0 1 0
# Input pattern 89: versicolor
0.3611 0.4167 0.5254 0.5
# Output pattern 89:
0 1 0
# Input pattern 90: versicolor
0.3333 0.2083 0.5085 0.5
# Output pattern 90:
0 1 0
# Input pattern 91: versicolor
0.3333 0.25 0.5763 0.4583
# Output pattern 91:
0 1 0
# Input pattern 92: versicolor
0.5 0.4167 0.6102 0.5417
# Output pattern 92:
0 1 0
# Input pattern 93: versicolor
0.4167 0.25 0.5085 0.4583
# Output pattern 93:
0 1 0
# Input pattern 94: versicolor
0.1944 0.125 0.3898 0.375
# Output pattern 94:
0 1 0
# Input pattern 95: versicolor
0.3611 0.2917 0.5424 0.5
# Output pattern 95:
0 1 0
# Input pattern 96: versicolor
0.3889 0.4167 0.5424 0.4583
# Output pattern 96:
0 1 0
# Input pattern 97: versicolor
0.3889 0.375 0.5424 0.5
# Output pattern 97:
0 1 0
# Input pattern 98: versicolor
0.5278 0.375 0.5593 0.5
# Output pattern 98:
0 1 0
# Input pattern 99: versicolor
0.2222 0.2083 0.339 0.4167
# Output pattern 99:
0 1 0
# Input pattern 100: versicolor
0.3889 0.3333 0.5254 0.5
# Output pattern 100:
0 1 0
# Input pattern 101: virginica
0.5556 0.5417 0.8475 1
# Output pattern 101:
0 0 1
# Input pattern 102: virginica
0.4167 0.2917 0.6949 0.75
# Output pattern 102:
0 0 1
# Input pattern 103: virginica
0.7778 0.4167 0.8305 0.8333
# Output pattern 103:
0 0 1
# Input pattern 104: virginica
0.5556 0.375 0.7797 0.7083
# Output pattern 104:
0 0 1
# Input pattern 105: virginica
0.6111 0.4167 0.8136 0.875
# Output pattern 105:
0 0 1
# Input pattern 106: virginica
0.9167 0.4167 0.9492 0.8333
# Output pattern 106:
0 0 1
# Input pattern 107: virginica
0.1667 0.2083 0.5932 0.6667
# Output pattern 107:
0 0 1
# Input pattern 108: virginica
0.8333 0.375 0.8983 0.7083
# Output pattern 108:
0 0 1
# Input pattern 109: virginica
0.6667 0.2083 0.8136 0.7083
# Output pattern 109:
0 0 1
# Input pattern 110: virginica
0.8056 0.6667 0.8644 1
# Output pattern 110:
0 0 1
# Input pattern 111: virginica
0.6111 0.5 0.6949 0.7917
# Output pattern 111:
0 0 1
# Input pattern 112: virginica
0.5833 0.2917 0.7288 0.75
# Output pattern 112:
0 0 1
# Input pattern 113: virginica
0.6944 0.4167 0.7627 0.8333
# Output pattern 113:
0 0 1
# Input pattern 114: virginica
0.3889 0.2083 0.678 0.7917
# Output pattern 114:
0 0 1
# Input pattern 115: virginica
0.4167 0.3333 0.6949 0.9583
# Output pattern 115:
0 0 1
# Input pattern 116: virginica
0.5833 0.5 0.7288 0.9167
# Output pattern 116:
0 0 1
# Input pattern 117: virginica
0.6111 0.4167 0.7627 0.7083
# Output pattern 117:
0 0 1
# Input pattern 118: virginica
0.9444 0.75 0.9661 0.875
# Output pattern 118:
0 0 1
# Input pattern 119: virginica
0.9444 0.25 1 0.9167
# Output pattern 119:
0 0 1
# Input pattern 120: virginica
0.4722 0.0833 0.678 0.5833
# Output pattern 120:
0 0 1
# Input pattern 121: virginica
0.7222 0.5 0.7966 0.9167
# Output pattern 121:
0 0 1
# Input pattern 122: virginica
0.3611 0.3333 0.661 0.7917
# Output pattern 122:
0 0 1
# Input pattern 123: virginica
0.9444 0.3333 0.9661 0.7917
# Output pattern 123:
0 0 1
# Input pattern 124: virginica
0.5556 0.2917 0.661 0.7083
# Output pattern 124:
0 0 1
# Input pattern 125: virginica
0.6667 0.5417 0.7966 0.8333
# Output pattern 125:
0 0 1
# Input pattern 126: virginica
0.8056 0.5 0.8475 0.7083
# Output pattern 126:
0 0 1
# Input pattern 127: virginica
0.5278 0.3333 0.6441 0.7083
# Output pattern 127:
0 0 1
# Input pattern 128: virginica
0.5 0.4167 0.661 0.7083
# Output pattern 128:
0 0 1
# Input pattern 129: virginica
0.5833 0.3333 0.7797 0.8333
# Output pattern 129:
0 0 1
# Input pattern 130: virginica
0.8056 0.4167 0.8136 0.625
# Output pattern 130:
0 0 1
# Input pattern 131: virginica
0.8611 0.3333 0.8644 0.75
# Output pattern 131:
0 0 1
# Input pattern 132: virginica
1 0.75 0.9153 0.7917
# Output pattern 132:
0 0 1
# Input pattern 133: virginica
0.5833 0.3333 0.7797 0.875
# Output pattern 133:
0 0 1
# Input pattern 134: virginica
0.5556 0.3333 0.6949 0.5833
# Output pattern 134:
0 0 1
# Input pattern 135: virginica
0.5 0.25 0.7797 0.5417
# Output pattern 135:
0 0 1
# Input pattern 136: virginica
0.9444 0.4167 0.8644 0.9167
# Output pattern 136:
0 0 1
# Input pattern 137: virginica
0.5556 0.5833 0.7797 0.9583
# Output pattern 137:
0 0 1
# Input pattern 138: virginica
0.5833 0.4583 0.7627 0.7083
# Output pattern 138:
0 0 1
# Input pattern 139: virginica
0.4722 0.4167 0.6441 0.7083
# Output pattern 139:
0 0 1
# Input pattern 140: virginica
0.7222 0.4583 0.7458 0.8333
# Output pattern 140:
0 0 1
# Input pattern 141: virginica
0.6667 0.4583 0.7797 0.9583
# Output pattern 141:
0 0 1
# Input pattern 142: virginica
0.7222 0.4583 0.6949 0.9167
# Output pattern 142:
0 0 1
# Input pattern 143: virginica
0.4167 0.2917 0.6949 0.75
# Output pattern 143:
0 0 1
# Input pattern 144: virginica
0.6944 0.5 0.8305 0.9167
# Output pattern 144:
0 0 1
# Input pattern 145: virginica
0.6667 0.5417 0.7966 1
# Output pattern 145:
0 0 1
# Input pattern 146: virginica
0.6667 0.4167 0.7119 0.9167
# Output pattern 146:
0 0 1
# Input pattern 147: virginica
0.5556 0.2083 0.678 0.75
# Output pattern 147:
0 0 1
# Input pattern 148: virginica
0.6111 0.4167 0.7119 0.7917
# Output pattern 148:
0 0 1
# Input pattern 149: virginica
0.5278 0.5833 0.7458 0.9167
# Output pattern 149:
0 0 1
# Input pattern 150: virginica
0.4444 0.4167 0.6949 0.7083
# Output pattern 150:
0 0 1
