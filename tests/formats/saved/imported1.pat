SNNS pattern definition file V3.2
generated at Sat Jan  2 08:06:22 2027


No. of patterns : 3
No. of input units : 3
No. of output units : 1

# snnslab 1 columns ["size", "colour=g", "colour=r", "d"]
# snnslab 1 coding {"columns": [{"name": "size", "is_target": false, "categories": [], "off": 0.0, "offset": 10.0, "scale": 16.0, "fill": 18.571428571428573}, {"name": "colour", "is_target": false, "categories": ["g", "r"], "off": 0.0, "offset": 0.0, "scale": 1.0, "fill": 1.0}, {"name": "d", "is_target": true, "categories": [], "off": 0.0, "offset": 2.0, "scale": 2.0, "fill": 2.857142857142857}], "window": 0, "names_from": "", "header": ["size", "colour", "d"]}
# Input pattern 1:
0.25 0 1
# Output pattern 1:
0
# Input pattern 2:
0.5357142857142858 1 0
# Output pattern 2:
1
# Input pattern 3:
0.5 1 0
# Output pattern 3:
0
