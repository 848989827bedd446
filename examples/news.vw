shared |User segment=g2 country=c24 id=u110x4 read0=w5 read1=w0 read2=w717 read3=w0 read4=w747 read5=w53 read6=w2785 e0:0.5193 e1:-0.2652 e2:0.3428 e3:0.8827 |Visit device=d2 hour=h0 weekday=w2 referrer=r18
|Article id=a110x1003 topic=t11 source=s0 tag0=w7 tag1=w716 tag2=w122 tag3=w20 |Metrics age:36.1 length:0.636 ctr:0.0346
|Article id=a110x1284 topic=t6 source=s41 tag0=w2 tag1=w660 tag2=w15 tag3=w1 |Metrics age:3.1 length:0.06 ctr:0.0481
|Article id=a110x1736 topic=t2 source=s11 tag0=w866 tag1=w400 tag2=w99 tag3=w1187 |Metrics age:10.5 length:0.075 ctr:0.0947
|Article id=a110x745 topic=t5 source=s38 tag0=w84 tag1=w2 tag2=w202 tag3=w6 |Metrics age:12.4 length:0.229 ctr:0.0019
|Article id=a110x211 topic=t6 source=s35 tag0=w75 tag1=w6 tag2=w1 tag3=w1840 |Metrics age:29.4 length:0.597 ctr:0.0563
0:-1:0.525 |Article id=a110x1719 topic=t7 source=s20 tag0=w44 tag1=w0 tag2=w78 tag3=w9 |Metrics age:48 length:0.968 ctr:0.0972
|Article id=a110x930 topic=t0 source=s2 tag0=w1957 tag1=w1470 tag2=w2258 tag3=w2852 |Metrics age:15.6 length:0.199 ctr:0.0427
|Article id=a110x1064 topic=t0 source=s14 tag0=w0 tag1=w0 tag2=w137 tag3=w0 |Metrics age:6.8 length:0.431 ctr:0.072
|Article id=a110x1154 topic=t0 source=s27 tag0=w149 tag1=w28 tag2=w946 tag3=w836 |Metrics age:2.5 length:0.964 ctr:0.0779
|Article id=a110x1617 topic=t10 source=s36 tag0=w272 tag1=w0 tag2=w801 tag3=w1263 |Metrics age:17.4 length:0.199 ctr:0.0281
|Article id=a110x654 topic=t11 source=s1 tag0=w106 tag1=w785 tag2=w165 tag3=w64 |Metrics age:9.5 length:0.391 ctr:0.0208
|Article id=a110x1113 topic=t9 source=s1 tag0=w242 tag1=w0 tag2=w5 tag3=w12 |Metrics age:7 length:0.37 ctr:0.0488
|Article id=a110x792 topic=t9 source=s0 tag0=w8 tag1=w9 tag2=w26 tag3=w2 |Metrics age:31.9 length:0.87 ctr:0.0272
|Article id=a110x614 topic=t8 source=s3 tag0=w27 tag1=w0 tag2=w0 tag3=w14 |Metrics age:6.6 length:0.891 ctr:0.0336
|Article id=a110x1695 topic=t11 source=s3 tag0=w0 tag1=w462 tag2=w2196 tag3=w276 |Metrics age:33.7 length:0.205 ctr:0.0361
|Article id=a110x1512 topic=t1 source=s2 tag0=w130 tag1=w18 tag2=w29 tag3=w66 |Metrics age:21.3 length:0.826 ctr:0.0797
|Article id=a110x1797 topic=t1 source=s9 tag0=w50 tag1=w24 tag2=w1138 tag3=w1 |Metrics age:33.8 length:0.874 ctr:0.0524
|Article id=a110x293 topic=t7 source=s27 tag0=w15 tag1=w1041 tag2=w159 tag3=w12 |Metrics age:30.2 length:0.937 ctr:0.001
|Article id=a110x125 topic=t4 source=s17 tag0=w520 tag1=w308 tag2=w59 tag3=w415 |Metrics age:40.5 length:0.778 ctr:0.0921
|Article id=a110x1323 topic=t0 source=s25 tag0=w5 tag1=w315 tag2=w700 tag3=w9 |Metrics age:36.9 length:0.589 ctr:0.0559

shared |User segment=g2 country=c2 id=u110x0 read0=w1 read1=w965 read2=w4 read3=w1 read4=w61 read5=w7 read6=w4 e0:0.6703 e1:-0.4968 e2:-0.1492 e3:0.8609 |Visit device=d1 hour=h19 weekday=w4 referrer=r11
|Article id=a110x345 topic=t8 source=s7 tag0=w5 tag1=w2 tag2=w140 tag3=w9 |Metrics age:10.2 length:0.344 ctr:0.0166
|Article id=a110x1340 topic=t0 source=s1 tag0=w1829 tag1=w14 tag2=w1436 tag3=w126 |Metrics age:44.5 length:0.589 ctr:0.0117
|Article id=a110x555 topic=t8 source=s58 tag0=w0 tag1=w147 tag2=w5 tag3=w68 |Metrics age:6.3 length:0.219 ctr:0.0707
|Article id=a110x752 topic=t9 source=s5 tag0=w93 tag1=w821 tag2=w887 tag3=w27 |Metrics age:47.1 length:0.101 ctr:0.0089
|Article id=a110x40 topic=t3 source=s26 tag0=w204 tag1=w7 tag2=w1735 tag3=w967 |Metrics age:31.3 length:0.266 ctr:0.0041
|Article id=a110x56 topic=t8 source=s19 tag0=w7 tag1=w79 tag2=w82 tag3=w85 |Metrics age:13 length:0.41 ctr:0.0572
|Article id=a110x889 topic=t5 source=s4 tag0=w1374 tag1=w0 tag2=w297 tag3=w0 |Metrics age:8.1 length:0.878 ctr:0.0794
|Article id=a110x843 topic=t2 source=s0 tag0=w102 tag1=w1731 tag2=w519 tag3=w76 |Metrics age:3.8 length:0.801 ctr:0.0222
|Article id=a110x1256 topic=t4 source=s4 tag0=w51 tag1=w0 tag2=w1 tag3=w117 |Metrics age:33.4 length:0.211 ctr:0.0399
0:-1:0.525 |Article id=a110x1941 topic=t3 source=s2 tag0=w0 tag1=w35 tag2=w18 tag3=w656 |Metrics age:28.1 length:0.352 ctr:0.0949
|Article id=a110x1444 topic=t5 source=s7 tag0=w3 tag1=w3 tag2=w2918 tag3=w123 |Metrics age:35.3 length:0.786 ctr:0.067
|Article id=a110x1775 topic=t2 source=s12 tag0=w56 tag1=w1827 tag2=w79 tag3=w0 |Metrics age:29.1 length:0.108 ctr:0.0615
|Article id=a110x790 topic=t7 source=s0 tag0=w1236 tag1=w7 tag2=w2435 tag3=w383 |Metrics age:20.2 length:0.883 ctr:0.0859
|Article id=a110x621 topic=t0 source=s1 tag0=w42 tag1=w0 tag2=w2333 tag3=w75 |Metrics age:13.4 length:0.313 ctr:0.0354
|Article id=a110x998 topic=t0 source=s1 tag0=w56 tag1=w323 tag2=w13 tag3=w9 |Metrics age:6.5 length:0.944 ctr:0.0149
|Article id=a110x1909 topic=t5 source=s11 tag0=w31 tag1=w9 tag2=w1659 tag3=w5 |Metrics age:41.6 length:0.995 ctr:0.0081
|Article id=a110x1769 topic=t5 source=s22 tag0=w70 tag1=w13 tag2=w932 tag3=w21 |Metrics age:22.4 length:0.436 ctr:0.0701
|Article id=a110x456 topic=t3 source=s2 tag0=w262 tag1=w3 tag2=w2795 tag3=w1 |Metrics age:35.7 length:0.602 ctr:0.0902
|Article id=a110x123 topic=t1 source=s7 tag0=w2448 tag1=w2954 tag2=w3 tag3=w5 |Metrics age:44.3 length:0.121 ctr:0.0285
|Article id=a110x1446 topic=t1 source=s20 tag0=w338 tag1=w0 tag2=w0 tag3=w1 |Metrics age:37.5 length:0.9 ctr:0.0017

shared |User segment=g5 country=c0 id=u110x16 read0=w204 read1=w1328 read2=w92 read3=w2 read4=w1540 read5=w2 read6=w1 e0:-1.7945 e1:-0.0387 e2:-0.6094 e3:-1.4832 |Visit device=d0 hour=h19 weekday=w3 referrer=r6
|Article id=a110x1730 topic=t6 source=s56 tag0=w8 tag1=w27 tag2=w163 tag3=w0 |Metrics age:18.9 length:0.431 ctr:0.0089
|Article id=a110x831 topic=t3 source=s27 tag0=w631 tag1=w2 tag2=w171 tag3=w54 |Metrics age:21.7 length:0.833 ctr:0.0452
|Article id=a110x1544 topic=t0 source=s0 tag0=w57 tag1=w1 tag2=w5 tag3=w10 |Metrics age:22.8 length:0.531 ctr:0.0114
|Article id=a110x930 topic=t0 source=s2 tag0=w1957 tag1=w1470 tag2=w2258 tag3=w2852 |Metrics age:15.6 length:0.199 ctr:0.0427
|Article id=a110x640 topic=t1 source=s11 tag0=w809 tag1=w153 tag2=w71 tag3=w1 |Metrics age:45.3 length:0.711 ctr:0.0373
|Article id=a110x777 topic=t6 source=s41 tag0=w257 tag1=w0 tag2=w4 tag3=w1608 |Metrics age:14.6 length:0.859 ctr:0.0569
|Article id=a110x1929 topic=t8 source=s2 tag0=w2103 tag1=w1 tag2=w1538 tag3=w1658 |Metrics age:4.2 length:0.409 ctr:0.0618
|Article id=a110x1388 topic=t7 source=s11 tag0=w0 tag1=w0 tag2=w279 tag3=w2794 |Metrics age:19.7 length:0.108 ctr:0.0663
|Article id=a110x913 topic=t3 source=s1 tag0=w9 tag1=w641 tag2=w0 tag3=w1 |Metrics age:10.5 length:0.716 ctr:0.0172
|Article id=a110x1280 topic=t11 source=s10 tag0=w92 tag1=w585 tag2=w11 tag3=w28 |Metrics age:26.6 length:0.828 ctr:0.0772
|Article id=a110x714 topic=t11 source=s2 tag0=w1180 tag1=w259 tag2=w396 tag3=w6 |Metrics age:26.7 length:0.072 ctr:0.0427
|Article id=a110x224 topic=t2 source=s13 tag0=w1 tag1=w549 tag2=w4 tag3=w14 |Metrics age:39 length:0.765 ctr:0.0151
|Article id=a110x1082 topic=t9 source=s1 tag0=w778 tag1=w54 tag2=w1171 tag3=w85 |Metrics age:42.5 length:0.463 ctr:0.0408
|Article id=a110x395 topic=t6 source=s8 tag0=w1409 tag1=w0 tag2=w907 tag3=w10 |Metrics age:14.3 length:0.501 ctr:0.0463
|Article id=a110x1742 topic=t3 source=s48 tag0=w117 tag1=w5 tag2=w12 tag3=w61 |Metrics age:29.2 length:0.528 ctr:0.0185
|Article id=a110x884 topic=t11 source=s5 tag0=w10 tag1=w2542 tag2=w1411 tag3=w14 |Metrics age:44.7 length:0.475 ctr:0.0656
0:0:0.525 |Article id=a110x1186 topic=t4 source=s0 tag0=w73 tag1=w242 tag2=w1376 tag3=w65 |Metrics age:3.1 length:0.641 ctr:0.0863
|Article id=a110x657 topic=t8 source=s14 tag0=w8 tag1=w4 tag2=w1355 tag3=w2 |Metrics age:18.3 length:0.979 ctr:0.0367
|Article id=a110x1619 topic=t3 source=s16 tag0=w444 tag1=w33 tag2=w22 tag3=w0 |Metrics age:39.7 length:0.665 ctr:0.0187
|Article id=a110x310 topic=t5 source=s1 tag0=w137 tag1=w13 tag2=w196 tag3=w83 |Metrics age:11.8 length:0.894 ctr:0.0184

shared |User segment=g0 country=c39 id=u110x58 read0=w1 read1=w2055 read2=w2535 read3=w5 read4=w45 read5=w37 read6=w1679 e0:-0.2436 e1:0.1621 e2:-0.4667 e3:0.1308 |Visit device=d2 hour=h21 weekday=w6 referrer=r6
|Article id=a110x1888 topic=t7 source=s14 tag0=w450 tag1=w37 tag2=w29 tag3=w921 |Metrics age:20.1 length:0.251 ctr:0.002
0:0:0.025 |Article id=a110x1271 topic=t11 source=s0 tag0=w1 tag1=w983 tag2=w2 tag3=w6 |Metrics age:9 length:0.314 ctr:0.0729
|Article id=a110x259 topic=t4 source=s2 tag0=w5 tag1=w1763 tag2=w74 tag3=w864 |Metrics age:45.7 length:0.832 ctr:0.0619
|Article id=a110x1787 topic=t4 source=s4 tag0=w745 tag1=w4 tag2=w2494 tag3=w24 |Metrics age:39.9 length:0.913 ctr:0.0137
|Article id=a110x148 topic=t10 source=s9 tag0=w135 tag1=w256 tag2=w1811 tag3=w11 |Metrics age:12.8 length:0.016 ctr:0.041
|Article id=a110x706 topic=t6 source=s0 tag0=w705 tag1=w48 tag2=w0 tag3=w211 |Metrics age:16.3 length:0.988 ctr:0.0338
|Article id=a110x1706 topic=t6 source=s1 tag0=w11 tag1=w13 tag2=w12 tag3=w1 |Metrics age:27.7 length:0.258 ctr:0.094
|Article id=a110x823 topic=t6 source=s0 tag0=w1 tag1=w19 tag2=w522 tag3=w1463 |Metrics age:11.3 length:1.009 ctr:0.071
|Article id=a110x1107 topic=t4 source=s57 tag0=w1437 tag1=w0 tag2=w1641 tag3=w193 |Metrics age:27.6 length:0.206 ctr:0.0498
|Article id=a110x1488 topic=t9 source=s47 tag0=w83 tag1=w289 tag2=w4 tag3=w0 |Metrics age:41.6 length:0.909 ctr:0.0357
|Article id=a110x1640 topic=t6 source=s1 tag0=w0 tag1=w1203 tag2=w926 tag3=w1487 |Metrics age:28.2 length:0.478 ctr:0.0661
|Article id=a110x1636 topic=t10 source=s44 tag0=w7 tag1=w0 tag2=w852 tag3=w148 |Metrics age:18.5 length:0.325 ctr:0.0946
|Article id=a110x1750 topic=t5 source=s17 tag0=w27 tag1=w792 tag2=w0 tag3=w47 |Metrics age:0.5 length:0.95 ctr:0.0082
|Article id=a110x549 topic=t1 source=s0 tag0=w1417 tag1=w0 tag2=w0 tag3=w36 |Metrics age:19.7 length:0.216 ctr:0.0332
|Article id=a110x576 topic=t2 source=s2 tag0=w1394 tag1=w6 tag2=w38 tag3=w448 |Metrics age:38.5 length:0.921 ctr:0.0604
|Article id=a110x1289 topic=t11 source=s42 tag0=w4 tag1=w346 tag2=w498 tag3=w2772 |Metrics age length:0.211 ctr:0.0999
|Article id=a110x1981 topic=t10 source=s29 tag0=w10 tag1=w503 tag2=w973 tag3=w49 |Metrics age:45.4 length:0.928 ctr:0.0788
|Article id=a110x1197 topic=t0 source=s55 tag0=w1 tag1=w187 tag2=w46 tag3=w11 |Metrics age:16.5 length:0.175 ctr:0.0136
|Article id=a110x1655 topic=t7 source=s15 tag0=w139 tag1=w3 tag2=w3 tag3=w145 |Metrics age:26.7 length:0.332 ctr:0.0999
|Article id=a110x844 topic=t5 source=s3 tag0=w6 tag1=w718 tag2=w156 tag3=w10 |Metrics age:23.2 length:0.134 ctr:0.0321

shared |User segment=g6 country=c100 id=u110x5384 read0=w30 read1=w762 read2=w37 read3=w1 read4=w254 read5=w2779 read6=w4 e0:0.8031 e1:-0.9156 e2:-0.3915 e3:-0.3432 |Visit device=d2 hour=h9 weekday=w0 referrer=r11
|Article id=a110x748 topic=t9 source=s0 tag0=w45 tag1=w1161 tag2=w1508 tag3=w58 |Metrics age:25.1 length:1.002 ctr:0.0806
0:0:0.525 |Article id=a110x485 topic=t8 source=s2 tag0=w4 tag1=w153 tag2=w0 tag3=w678 |Metrics age:23.9 length:0.66 ctr:0.0972
|Article id=a110x1923 topic=t11 source=s2 tag0=w1456 tag1=w165 tag2=w235 tag3=w937 |Metrics age:26.8 length:0.234 ctr:0.0109
|Article id=a110x1070 topic=t5 source=s7 tag0=w85 tag1=w0 tag2=w2981 tag3=w75 |Metrics age:3.1 length:0.527 ctr:0.0855
|Article id=a110x1107 topic=t4 source=s57 tag0=w1437 tag1=w0 tag2=w1641 tag3=w193 |Metrics age:27.6 length:0.206 ctr:0.0498
|Article id=a110x1640 topic=t6 source=s1 tag0=w0 tag1=w1203 tag2=w926 tag3=w1487 |Metrics age:28.2 length:0.478 ctr:0.0661
|Article id=a110x620 topic=t11 source=s6 tag0=w2127 tag1=w0 tag2=w0 tag3=w925 |Metrics age:41.2 length:0.636 ctr:0.0628
|Article id=a110x1308 topic=t3 source=s6 tag0=w26 tag1=w281 tag2=w96 tag3=w47 |Metrics age:1.7 length:0.949 ctr:0.0559
|Article id=a110x36 topic=t9 source=s51 tag0=w340 tag1=w92 tag2=w2 tag3=w22 |Metrics age:34.3 length:0.563 ctr:0.0086
|Article id=a110x1471 topic=t3 source=s1 tag0=w31 tag1=w75 tag2=w223 tag3=w204 |Metrics age:15.5 length:0.805 ctr:0.0167
|Article id=a110x1199 topic=t8 source=s2 tag0=w3 tag1=w831 tag2=w2 tag3=w2 |Metrics age:8.7 length:0.499 ctr:0.0571
|Article id=a110x301 topic=t0 source=s11 tag0=w1506 tag1=w16 tag2=w85 tag3=w1312 |Metrics age:0.9 length:0.2 ctr:0.043
|Article id=a110x1844 topic=t11 source=s55 tag0=w113 tag1=w227 tag2=w2 tag3=w82 |Metrics age:29.9 length:0.065 ctr:0.0328
|Article id=a110x828 topic=t11 source=s0 tag0=w13 tag1=w863 tag2=w3 tag3=w17 |Metrics age:46.3 length:0.186 ctr:0.0272
|Article id=a110x421 topic=t11 source=s3 tag0=w1322 tag1=w123 tag2=w0 tag3=w10 |Metrics age:22.4 length:0.556 ctr:0.0048
|Article id=a110x1380 topic=t11 source=s5 tag0=w5 tag1=w320 tag2=w2114 tag3=w12 |Metrics age:15.3 length:0.958 ctr:0.0641
|Article id=a110x1079 topic=t3 source=s4 tag0=w85 tag1=w0 tag2=w56 tag3=w20 |Metrics age:45.7 length:0.026 ctr:0.0331
|Article id=a110x1775 topic=t2 source=s12 tag0=w56 tag1=w1827 tag2=w79 tag3=w0 |Metrics age:29.1 length:0.108 ctr:0.0615
|Article id=a110x855 topic=t7 source=s1 tag0=w1 tag1=w1283 tag2=w51 tag3=w42 |Metrics age:28.3 length:0.464 ctr:0.0077
|Article id=a110x1642 topic=t5 source=s1 tag0=w8 tag1=w10 tag2=w43 tag3=w12 |Metrics age:15.4 length:1.006 ctr:0.0806

shared |User segment=g5 country=c124 id=u110x434 read0=w1011 read1=w1095 read2=w1 read3=w2103 read4=w6 read5=w26 read6=w5 e0:0.0755 e1:-1.1358 e2:-0.7677 e3:-0.4908 |Visit device=d1 hour=h8 weekday=w5 referrer=r18
|Article id=a110x656 topic=t9 source=s0 tag0=w1441 tag1=w12 tag2=w15 tag3=w2680 |Metrics age:41.1 length:0.689 ctr:0.0124
|Article id=a110x575 topic=t8 source=s37 tag0=w1 tag1=w1586 tag2=w172 tag3=w19 |Metrics age:42.1 length:0.485 ctr:0.0215
|Article id=a110x1244 topic=t6 source=s4 tag0=w12 tag1=w1032 tag2=w13 tag3=w4 |Metrics age:18.4 length:0.563 ctr:0.0295
|Article id=a110x74 topic=t6 source=s52 tag0=w36 tag1=w8 tag2=w32 tag3=w87 |Metrics age:12.7 length:0.742 ctr:0.0311
|Article id=a110x549 topic=t1 source=s0 tag0=w1417 tag1=w0 tag2=w0 tag3=w36 |Metrics age:19.7 length:0.216 ctr:0.0332
|Article id=a110x241 topic=t0 source=s35 tag0=w18 tag1=w4 tag2=w1 tag3=w733 |Metrics age:24.1 length:0.385 ctr:0.0189
|Article id=a110x907 topic=t3 source=s0 tag0=w43 tag1=w20 tag2=w0 tag3=w35 |Metrics age:18.7 length:0.236 ctr:0.0358
|Article id=a110x125 topic=t4 source=s17 tag0=w520 tag1=w308 tag2=w59 tag3=w415 |Metrics age:40.5 length:0.778 ctr:0.0921
|Article id=a110x921 topic=t10 source=s0 tag0=w11 tag1=w110 tag2=w5 tag3=w1178 |Metrics age:3.8 length:0.8 ctr:0.04
|Article id=a110x1160 topic=t8 source=s4 tag0=w315 tag1=w13 tag2=w23 tag3=w17 |Metrics age:40.8 length:0.264 ctr:0.0836
0:0:0.025 |Article id=a110x1846 topic=t7 source=s0 tag0=w402 tag1=w1663 tag2=w2 tag3=w604 |Metrics age:34.8 length:0.841 ctr:0.0101
|Article id=a110x1491 topic=t10 source=s2 tag0=w298 tag1=w2 tag2=w2434 tag3=w539 |Metrics age:21.8 length:0.628 ctr:0.0219
|Article id=a110x518 topic=t7 source=s0 tag0=w19 tag1=w383 tag2=w14 tag3=w7 |Metrics age:5.9 length:0.636 ctr:0.0627
|Article id=a110x694 topic=t11 source=s0 tag0=w95 tag1=w509 tag2=w8 tag3=w0 |Metrics age:44.4 length:0.85 ctr:0.0227
|Article id=a110x1841 topic=t2 source=s2 tag0=w5 tag1=w2244 tag2=w432 tag3=w584 |Metrics age:8.2 length:0.477 ctr:0.0194
|Article id=a110x1266 topic=t10 source=s14 tag0=w92 tag1=w1129 tag2=w201 tag3=w351 |Metrics age:46.1 length:0.666 ctr:0.0261
|Article id=a110x1653 topic=t6 source=s5 tag0=w57 tag1=w2 tag2=w1948 tag3=w112 |Metrics age:9.5 length:0.636 ctr:0.0275
|Article id=a110x991 topic=t9 source=s35 tag0=w59 tag1=w2 tag2=w719 tag3=w91 |Metrics age:35.4 length:0.625 ctr:0.0107
|Article id=a110x924 topic=t6 source=s1 tag0=w1 tag1=w8 tag2=w6 tag3=w6 |Metrics age:26.6 length:0.93 ctr:0.0294
|Article id=a110x587 topic=t10 source=s54 tag0=w0 tag1=w20 tag2=w547 tag3=w226 |Metrics age:38.7 length:0.47 ctr:0.0588

shared |User segment=g6 country=c11 id=u110x21355 read0=w2648 read1=w120 read2=w289 read3=w31 read4=w1271 read5=w0 read6=w15 e0:-0.6259 e1:-0.7916 e2:0.0321 e3:0.4431 |Visit device=d0 hour=h5 weekday=w2 referrer=r10
|Article id=a110x1694 topic=t5 source=s19 tag0=w14 tag1=w25 tag2=w248 tag3=w1 |Metrics age:44 length:0.685 ctr:0.0359
|Article id=a110x312 topic=t5 source=s0 tag0=w106 tag1=w5 tag2=w218 tag3=w49 |Metrics age:19.8 length:0.209 ctr:0.0881
|Article id=a110x1322 topic=t3 source=s6 tag0=w572 tag1=w2718 tag2=w4 tag3=w5 |Metrics age:21.6 length:0.374 ctr:0.0223
|Article id=a110x1926 topic=t1 source=s17 tag0=w1 tag1=w858 tag2=w6 tag3=w688 |Metrics age:18.5 length:0.153 ctr:0.0192
|Article id=a110x1914 topic=t1 source=s0 tag0=w13 tag1=w2 tag2=w146 tag3=w0 |Metrics age:46.8 length:0.709 ctr:0.0176
|Article id=a110x693 topic=t8 source=s30 tag0=w881 tag1=w36 tag2=w22 tag3=w164 |Metrics age:1.5 length:0.562 ctr:0.0851
|Article id=a110x276 topic=t5 source=s21 tag0=w148 tag1=w1610 tag2=w485 tag3=w7 |Metrics age:31.1 length:0.548 ctr:0.0257
|Article id=a110x1355 topic=t2 source=s31 tag0=w14 tag1=w1296 tag2=w0 tag3=w78 |Metrics age:47.7 length:0.666 ctr:0.0437
|Article id=a110x1437 topic=t6 source=s41 tag0=w48 tag1=w6 tag2=w1 tag3=w134 |Metrics age:47.9 length:0.132 ctr:0.0578
|Article id=a110x1975 topic=t11 source=s11 tag0=w0 tag1=w3 tag2=w265 tag3=w14 |Metrics age:18.3 length:0.996 ctr:0.0142
|Article id=a110x1801 topic=t7 source=s9 tag0=w918 tag1=w368 tag2=w5 tag3=w156 |Metrics age:29 length:0.183 ctr:0.0564
|Article id=a110x1444 topic=t5 source=s7 tag0=w3 tag1=w3 tag2=w2918 tag3=w123 |Metrics age:35.3 length:0.786 ctr:0.067
|Article id=a110x1438 topic=t9 source=s6 tag0=w4 tag1=w0 tag2=w53 tag3=w1576 |Metrics age:18.4 length:0.989 ctr:0.0377
|Article id=a110x690 topic=t3 source=s2 tag0=w0 tag1=w8 tag2=w124 tag3=w34 |Metrics age:19.7 length:0.437 ctr:0.0692
0:0:0.525 |Article id=a110x9 topic=t0 source=s31 tag0=w21 tag1=w103 tag2=w9 tag3=w420 |Metrics age:36.3 length:0.708 ctr:0.0896
|Article id=a110x1645 topic=t10 source=s10 tag0=w4 tag1=w6 tag2=w84 tag3=w202 |Metrics age:33.8 length:1.006 ctr:0.0551
|Article id=a110x1264 topic=t8 source=s2 tag0=w1367 tag1=w0 tag2=w531 tag3=w69 |Metrics age:41.1 length:0.986 ctr:0.0134
|Article id=a110x8 topic=t3 source=s17 tag0=w90 tag1=w9 tag2=w62 tag3=w0 |Metrics age:46.6 length:0.577 ctr:0.0471
|Article id=a110x1628 topic=t11 source=s0 tag0=w28 tag1=w419 tag2=w578 tag3=w85 |Metrics age:42.4 length:0.729 ctr:0.0249
|Article id=a110x1863 topic=t11 source=s37 tag0=w11 tag1=w1760 tag2=w28 tag3=w15 |Metrics age:13.9 length:0.813 ctr:0.0626

shared |User segment=g7 country=c0 id=u110x1276 read0=w2 read1=w2936 read2=w181 read3=w881 read4=w38 read5=w5 read6=w12 e0:0.1646 e1:-0.5037 e2:-1.7471 e3:1.7206 |Visit device=d0 hour=h18 weekday=w1 referrer=r13
0:0:0.525 |Article id=a110x480 topic=t10 source=s3 tag0=w1201 tag1=w446 tag2=w50 tag3=w280 |Metrics age:24.6 length:0.582 ctr:0.1006
|Article id=a110x413 topic=t2 source=s5 tag0=w4 tag1=w127 tag2=w2 tag3=w176 |Metrics age:36 length:0.081 ctr:0.0841
|Article id=a110x1420 topic=t8 source=s0 tag0=w3 tag1=w1412 tag2=w0 tag3=w0 |Metrics age:25.6 length:0.678 ctr:0.0933
|Article id=a110x381 topic=t1 source=s26 tag0=w11 tag1=w9 tag2=w109 tag3=w243 |Metrics age:22.1 length:0.777 ctr:0.0973
|Article id=a110x628 topic=t9 source=s2 tag0=w214 tag1=w285 tag2=w1208 tag3=w18 |Metrics age:35.5 length:0.761 ctr:0.0048
|Article id=a110x1584 topic=t3 source=s24 tag0=w5 tag1=w839 tag2=w2 tag3=w2585 |Metrics age:19.9 length:0.142 ctr:0.0716
|Article id=a110x1361 topic=t3 source=s4 tag0=w60 tag1=w4 tag2=w6 tag3=w0 |Metrics age:0.7 length:0.081 ctr:0.0409
|Article id=a110x1100 topic=t1 source=s27 tag0=w594 tag1=w11 tag2=w3 tag3=w1 |Metrics age:42 length:0.69 ctr:0.0752
|Article id=a110x1280 topic=t11 source=s10 tag0=w92 tag1=w585 tag2=w11 tag3=w28 |Metrics age:26.6 length:0.828 ctr:0.0772
|Article id=a110x374 topic=t11 source=s15 tag0=w550 tag1=w1610 tag2=w187 tag3=w680 |Metrics age:37.9 length:0.83 ctr:0.0483
|Article id=a110x957 topic=t5 source=s11 tag0=w8 tag1=w568 tag2=w4 tag3=w161 |Metrics age:24.5 length:0.706 ctr:0.055
|Article id=a110x1218 topic=t4 source=s1 tag0=w7 tag1=w2 tag2=w151 tag3=w196 |Metrics age:38 length:0.525 ctr:0.0109
|Article id=a110x400 topic=t9 source=s4 tag0=w103 tag1=w71 tag2=w24 tag3=w618 |Metrics age:4.1 length:0.439 ctr:0.057
|Article id=a110x1839 topic=t4 source=s1 tag0=w10 tag1=w28 tag2=w13 tag3=w28 |Metrics age:5.4 length:0.48 ctr:0.0592
|Article id=a110x1656 topic=t1 source=s11 tag0=w217 tag1=w130 tag2=w156 tag3=w12 |Metrics age:33.1 length:0.849 ctr:0.0635
|Article id=a110x1699 topic=t10 source=s19 tag0=w24 tag1=w1552 tag2=w6 tag3=w47 |Metrics age:26.7 length:0.437 ctr:0.0071
|Article id=a110x1428 topic=t7 source=s2 tag0=w90 tag1=w2 tag2=w370 tag3=w103 |Metrics age:40 length:0.434 ctr:0.0255
|Article id=a110x1300 topic=t3 source=s17 tag0=w149 tag1=w146 tag2=w2 tag3=w455 |Metrics age:30 length:0.869 ctr:0.0531
|Article id=a110x732 topic=t4 source=s0 tag0=w23 tag1=w35 tag2=w39 tag3=w2 |Metrics age:14 length:0.179 ctr:0.0238
|Article id=a110x897 topic=t5 source=s6 tag0=w0 tag1=w84 tag2=w0 tag3=w2242 |Metrics age:16.8 length:0.367 ctr:0.0967

shared |User segment=g5 country=c15 id=u110x5 read0=w19 read1=w28 read2=w2 read3=w6 read4=w556 read5=w121 read6=w124 e0:1.6334 e1:0.652 e2:1.3943 e3:-1.5199 |Visit device=d2 hour=h20 weekday=w1 referrer=r12
|Article id=a110x1301 topic=t11 source=s4 tag0=w118 tag1=w2949 tag2=w0 tag3=w58 |Metrics age:1.3 length:0.621 ctr:0.0821
|Article id=a110x1782 topic=t9 source=s0 tag0=w177 tag1=w0 tag2=w27 tag3=w12 |Metrics age:32.8 length:0.061 ctr:0.0667
|Article id=a110x702 topic=t8 source=s14 tag0=w133 tag1=w54 tag2=w6 tag3=w227 |Metrics age:39.2 length:0.402 ctr:0.0234
|Article id=a110x579 topic=t8 source=s32 tag0=w2526 tag1=w7 tag2=w0 tag3=w40 |Metrics age:24.8 length:0.518 ctr:0.0648
|Article id=a110x912 topic=t6 source=s0 tag0=w1393 tag1=w0 tag2=w93 tag3=w973 |Metrics age:4 length:0.626 ctr:0.0745
|Article id=a110x796 topic=t7 source=s13 tag0=w0 tag1=w294 tag2=w8 tag3=w69 |Metrics age:14.6 length:0.053 ctr:0.0762
|Article id=a110x143 topic=t4 source=s0 tag0=w3 tag1=w0 tag2=w1047 tag3=w343 |Metrics age:42.1 length:0.214 ctr:0.0292
|Article id=a110x1227 topic=t5 source=s3 tag0=w0 tag1=w887 tag2=w480 tag3=w1164 |Metrics age:31 length:0.127 ctr:0.0453
|Article id=a110x1933 topic=t5 source=s3 tag0=w10 tag1=w9 tag2=w413 tag3=w31 |Metrics age:40.8 length:0.13 ctr:0.0592
|Article id=a110x1355 topic=t2 source=s31 tag0=w14 tag1=w1296 tag2=w0 tag3=w78 |Metrics age:47.7 length:0.666 ctr:0.0437
0:0:0.025 |Article id=a110x810 topic=t6 source=s8 tag0=w13 tag1=w837 tag2=w313 tag3=w265 |Metrics age:30.6 length:0.324 ctr:0.083
|Article id=a110x1087 topic=t6 source=s28 tag0=w34 tag1=w209 tag2=w120 tag3=w9 |Metrics age:8 length:0.66 ctr:0.0264
|Article id=a110x68 topic=t6 source=s5 tag0=w28 tag1=w0 tag2=w0 tag3=w546 |Metrics age:48.1 length:0.833 ctr:0.035
|Article id=a110x821 topic=t5 source=s4 tag0=w78 tag1=w8 tag2=w18 tag3=w2181 |Metrics age:1.6 length:0.116 ctr:0.0587
|Article id=a110x1468 topic=t1 source=s0 tag0=w143 tag1=w2 tag2=w68 tag3=w26 |Metrics age:36.8 length:0.747 ctr:0.0533
|Article id=a110x1511 topic=t11 source=s47 tag0=w724 tag1=w99 tag2=w0 tag3=w26 |Metrics age:35.4 length:0.082 ctr:0.0433
|Article id=a110x1735 topic=t4 source=s34 tag0=w49 tag1=w1762 tag2=w0 tag3=w0 |Metrics age:35.4 length:0.57 ctr:0.099
|Article id=a110x355 topic=t4 source=s17 tag0=w37 tag1=w103 tag2=w600 tag3=w1378 |Metrics age:18.1 length:0.122 ctr:0.0979
|Article id=a110x385 topic=t2 source=s14 tag0=w266 tag1=w136 tag2=w1785 tag3=w2784 |Metrics age:9.6 length:0.125 ctr:0.0498
|Article id=a110x1389 topic=t4 source=s26 tag0=w40 tag1=w2792 tag2=w67 tag3=w42 |Metrics age:30.2 length:0.628 ctr:0.0899

shared |User segment=g3 country=c17 id=u110x1 read0=w1 read1=w206 read2=w5 read3=w20 read4=w0 read5=w261 read6=w9 e0:-0.9393 e1:0.3099 e2:0.2051 e3:0.2665 |Visit device=d0 hour=h17 weekday=w0 referrer=r10
|Article id=a110x1446 topic=t1 source=s20 tag0=w338 tag1=w0 tag2=w0 tag3=w1 |Metrics age:37.5 length:0.9 ctr:0.0017
|Article id=a110x169 topic=t5 source=s3 tag0=w93 tag1=w1420 tag2=w78 tag3=w168 |Metrics age:15.7 length:0.462 ctr:0.0447
|Article id=a110x86 topic=t0 source=s2 tag0=w0 tag1=w11 tag2=w63 tag3=w245 |Metrics age:8.1 length:0.496 ctr:0.0835
|Article id=a110x1758 topic=t0 source=s0 tag0=w2 tag1=w87 tag2=w55 tag3=w145 |Metrics age:13.7 length:0.306 ctr:0.0373
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329
|Article id=a110x1083 topic=t0 source=s2 tag0=w0 tag1=w4 tag2=w142 tag3=w55 |Metrics age:25.6 length:0.3 ctr:0.0151
|Article id=a110x1347 topic=t9 source=s0 tag0=w1 tag1=w7 tag2=w2325 tag3=w2250 |Metrics age:21.6 length:0.05 ctr:0.0422
|Article id=a110x1824 topic=t10 source=s3 tag0=w93 tag1=w5 tag2=w1300 tag3=w1290 |Metrics age:37.3 length:0.01 ctr:0.0715
|Article id=a110x1 topic=t9 source=s1 tag0=w21 tag1=w240 tag2=w716 tag3=w3 |Metrics age:5 length:0.236 ctr:0.0422
0:0:0.525 |Article id=a110x740 topic=t3 source=s28 tag0=w1 tag1=w0 tag2=w636 tag3=w1 |Metrics age:44.3 length:0.838 ctr:0.1007
|Article id=a110x1800 topic=t4 source=s1 tag0=w227 tag1=w6 tag2=w116 tag3=w1518 |Metrics age:15.9 length:1.007 ctr:0.059
|Article id=a110x647 topic=t4 source=s4 tag0=w1153 tag1=w151 tag2=w677 tag3=w0 |Metrics age:46 length:0.029 ctr:0.0355
|Article id=a110x1427 topic=t9 source=s0 tag0=w1 tag1=w8 tag2=w742 tag3=w0 |Metrics age:46.3 length:0.956 ctr:0.015
|Article id=a110x1621 topic=t2 source=s58 tag0=w2419 tag1=w19 tag2=w789 tag3=w493 |Metrics age:1.1 length:0.236 ctr:0.0074
|Article id=a110x1340 topic=t0 source=s1 tag0=w1829 tag1=w14 tag2=w1436 tag3=w126 |Metrics age:44.5 length:0.589 ctr:0.0117
|Article id=a110x1401 topic=t5 source=s3 tag0=w300 tag1=w2429 tag2=w100 tag3=w2295 |Metrics age:0.6 length:0.424 ctr:0.0307
|Article id=a110x1334 topic=t7 source=s12 tag0=w0 tag1=w2 tag2=w0 tag3=w999 |Metrics age:33.3 length:0.683 ctr:0.0917
|Article id=a110x1691 topic=t5 source=s35 tag0=w10 tag1=w22 tag2=w0 tag3=w283 |Metrics age:24.1 length:0.68 ctr:0.0756
|Article id=a110x1504 topic=t5 source=s1 tag0=w1 tag1=w20 tag2=w36 tag3=w13 |Metrics age:37 length:0.793 ctr:0.0112
|Article id=a110x94 topic=t5 source=s1 tag0=w998 tag1=w2598 tag2=w7 tag3=w311 |Metrics age:46.2 length:0.482 ctr:0.0772

shared |User segment=g3 country=c13 id=u110x111 read0=w5 read1=w44 read2=w842 read3=w981 read4=w313 read5=w5 read6=w1272 e0:-0.4329 e1:-0.3371 e2:-1.1591 e3:-0.1554 |Visit device=d1 hour=h7 weekday=w1 referrer=r19
0:0:0.025 |Article id=a110x1254 topic=t2 source=s22 tag0=w493 tag1=w5 tag2=w1 tag3=w19 |Metrics age:4.4 length:0.118 ctr:0.0412
|Article id=a110x519 topic=t4 source=s16 tag0=w17 tag1=w5 tag2=w222 tag3=w29 |Metrics age:36.9 length:0.391 ctr:0.093
|Article id=a110x578 topic=t5 source=s28 tag0=w0 tag1=w24 tag2=w3 tag3=w1 |Metrics age:11.5 length:0.081 ctr:0.0944
|Article id=a110x1098 topic=t8 source=s6 tag0=w1936 tag1=w1741 tag2=w44 tag3=w141 |Metrics age:0.1 length:0.051 ctr:0.0121
|Article id=a110x983 topic=t6 source=s1 tag0=w1 tag1=w20 tag2=w34 tag3=w0 |Metrics age:19 length:0.27 ctr:0.0799
|Article id=a110x271 topic=t3 source=s20 tag0=w1374 tag1=w356 tag2=w7 tag3=w51 |Metrics age:42.8 length:0.737 ctr:0.0788
|Article id=a110x1311 topic=t9 source=s1 tag0=w51 tag1=w657 tag2=w1 tag3=w0 |Metrics age:28.9 length:0.644 ctr:0.0649
|Article id=a110x435 topic=t6 source=s16 tag0=w52 tag1=w513 tag2=w246 tag3=w489 |Metrics age:17.1 length:0.461 ctr:0.0094
|Article id=a110x1875 topic=t11 source=s2 tag0=w546 tag1=w0 tag2=w2 tag3=w135 |Metrics age:26.5 length:0.229 ctr:0.0672
|Article id=a110x775 topic=t1 source=s2 tag0=w1191 tag1=w481 tag2=w2227 tag3=w0 |Metrics age:25.6 length:0.311 ctr:0.0145
|Article id=a110x324 topic=t3 source=s21 tag0=w48 tag1=w2 tag2=w0 tag3=w73 |Metrics age:46.2 length:0.583 ctr:0.0039
|Article id=a110x615 topic=t5 source=s9 tag0=w14 tag1=w1770 tag2=w2 tag3=w10 |Metrics age:32 length:0.236 ctr:0.0835
|Article id=a110x1511 topic=t11 source=s47 tag0=w724 tag1=w99 tag2=w0 tag3=w26 |Metrics age:35.4 length:0.082 ctr:0.0433
|Article id=a110x100 topic=t10 source=s4 tag0=w4 tag1=w2699 tag2=w0 tag3=w29 |Metrics age:3.9 length:0.675 ctr:0.0837
|Article id=a110x889 topic=t5 source=s4 tag0=w1374 tag1=w0 tag2=w297 tag3=w0 |Metrics age:8.1 length:0.878 ctr:0.0794
|Article id=a110x412 topic=t4 source=s30 tag0=w12 tag1=w23 tag2=w195 tag3=w592 |Metrics age:7.7 length:0.807 ctr:0.0931
|Article id=a110x1927 topic=t11 source=s4 tag0=w2118 tag1=w1 tag2=w3 tag3=w20 |Metrics age:44 length:0.44 ctr:0.0852
|Article id=a110x1477 topic=t0 source=s25 tag0=w0 tag1=w1375 tag2=w5 tag3=w41 |Metrics age:34.4 length:0.11 ctr:0.0557
|Article id=a110x1818 topic=t2 source=s4 tag0=w1606 tag1=w13 tag2=w31 tag3=w1 |Metrics age:43.8 length:0.665 ctr:0.1002
|Article id=a110x483 topic=t6 source=s4 tag0=w9 tag1=w1664 tag2=w41 tag3=w1 |Metrics age:36 length:0.55 ctr:0.081

shared |User segment=g5 country=c9 id=u110x3 read0=w38 read1=w8 read2=w1 read3=w21 read4=w8 read5=w22 read6=w23 e0:1.0513 e1:0.8821 e2:1.3444 e3:0.9245 |Visit device=d0 hour=h2 weekday=w3 referrer=r0
|Article id=a110x1841 topic=t2 source=s2 tag0=w5 tag1=w2244 tag2=w432 tag3=w584 |Metrics age:8.2 length:0.477 ctr:0.0194
|Article id=a110x222 topic=t1 source=s13 tag0=w0 tag1=w2168 tag2=w41 tag3=w2253 |Metrics age:24.6 length:0.53 ctr:0.0543
|Article id=a110x192 topic=t8 source=s43 tag0=w6 tag1=w1 tag2=w68 tag3=w67 |Metrics age:38.1 length:0.704 ctr:0.073
|Article id=a110x1407 topic=t2 source=s1 tag0=w0 tag1=w2 tag2=w2 tag3=w1616 |Metrics age:9.7 length:0.808 ctr:0.0642
|Article id=a110x1237 topic=t5 source=s0 tag0=w124 tag1=w180 tag2=w268 tag3=w2053 |Metrics age:34.2 length:0.18 ctr:0.0633
|Article id=a110x1131 topic=t7 source=s47 tag0=w276 tag1=w16 tag2=w0 tag3=w2 |Metrics age:33.4 length:0.438 ctr:0.0612
|Article id=a110x902 topic=t7 source=s4 tag0=w2036 tag1=w460 tag2=w7 tag3=w2 |Metrics age:0.9 length:0.076 ctr:0.069
|Article id=a110x1820 topic=t3 source=s18 tag0=w0 tag1=w34 tag2=w2268 tag3=w36 |Metrics age:29.4 length:0.705 ctr:0.0409
|Article id=a110x1477 topic=t0 source=s25 tag0=w0 tag1=w1375 tag2=w5 tag3=w41 |Metrics age:34.4 length:0.11 ctr:0.0557
|Article id=a110x7 topic=t8 source=s12 tag0=w1932 tag1=w987 tag2=w36 tag3=w2 |Metrics age:22.1 length:0.198 ctr:0.0979
|Article id=a110x793 topic=t6 source=s5 tag0=w273 tag1=w1 tag2=w65 tag3=w7 |Metrics age:46.2 length:0.916 ctr:0.0303
|Article id=a110x1023 topic=t0 source=s5 tag0=w1 tag1=w1 tag2=w15 tag3=w0 |Metrics age:15.8 length:0.223 ctr:0.0459
|Article id=a110x771 topic=t11 source=s41 tag0=w130 tag1=w354 tag2=w46 tag3=w1758 |Metrics age:30.7 length:0.934 ctr:0.0231
|Article id=a110x883 topic=t2 source=s23 tag0=w30 tag1=w889 tag2=w10 tag3=w180 |Metrics age:19.8 length:0.302 ctr:0.0475
|Article id=a110x870 topic=t0 source=s49 tag0=w74 tag1=w0 tag2=w2 tag3=w14 |Metrics age:11.5 length:0.374 ctr:0.0798
|Article id=a110x1916 topic=t6 source=s7 tag0=w14 tag1=w279 tag2=w433 tag3=w383 |Metrics age:27.2 length:0.26 ctr:0.0059
|Article id=a110x1456 topic=t3 source=s38 tag0=w18 tag1=w0 tag2=w81 tag3=w15 |Metrics age:18.3 length:0.515 ctr:0.0339
0:-1:0.025 |Article id=a110x924 topic=t6 source=s1 tag0=w1 tag1=w8 tag2=w6 tag3=w6 |Metrics age:26.6 length:0.93 ctr:0.0294
|Article id=a110x496 topic=t2 source=s33 tag0=w319 tag1=w59 tag2=w13 tag3=w1120 |Metrics age:8.2 length:0.118 ctr:0.0288
|Article id=a110x244 topic=t2 source=s20 tag0=w3 tag1=w5 tag2=w27 tag3=w10 |Metrics age:31.2 length:0.97 ctr:0.1009

shared |User segment=g4 country=c16 id=u110x39 read0=w1080 read1=w2115 read2=w18 read3=w0 read4=w114 read5=w15 read6=w5 e0:1.1257 e1:0.7237 e2:0.536 e3:-0.829 |Visit device=d2 hour=h9 weekday=w0 referrer=r16
|Article id=a110x1510 topic=t3 source=s10 tag0=w266 tag1=w69 tag2=w89 tag3=w1766 |Metrics age:11.8 length:0.128 ctr:0.0728
|Article id=a110x917 topic=t10 source=s4 tag0=w2159 tag1=w1 tag2=w60 tag3=w0 |Metrics age:20.3 length:0.561 ctr:0.0591
|Article id=a110x1182 topic=t9 source=s11 tag0=w4 tag1=w1260 tag2=w2692 tag3=w2675 |Metrics age:28.8 length:0.587 ctr:0.1002
|Article id=a110x1763 topic=t8 source=s9 tag0=w1278 tag1=w450 tag2=w0 tag3=w1 |Metrics age:15.4 length:0.21 ctr:0.045
|Article id=a110x536 topic=t8 source=s4 tag0=w81 tag1=w6 tag2=w0 tag3=w2165 |Metrics age:36.8 length:0.061 ctr:0.01
|Article id=a110x355 topic=t4 source=s17 tag0=w37 tag1=w103 tag2=w600 tag3=w1378 |Metrics age:18.1 length:0.122 ctr:0.0979
|Article id=a110x1676 topic=t11 source=s2 tag0=w608 tag1=w585 tag2=w599 tag3=w6 |Metrics age:46.8 length:0.593 ctr:0.068
|Article id=a110x1476 topic=t11 source=s12 tag0=w85 tag1=w1498 tag2=w355 tag3=w120 |Metrics age:10.5 length:0.156 ctr:0.0744
0:0:0.025 |Article id=a110x340 topic=t0 source=s15 tag0=w0 tag1=w11 tag2=w920 tag3=w0 |Metrics age:31.2 length:0.511 ctr:0.038
|Article id=a110x1854 topic=t6 source=s2 tag0=w366 tag1=w170 tag2=w2 tag3=w1667 |Metrics age:5.7 length:0.27 ctr:0.0712
|Article id=a110x557 topic=t6 source=s1 tag0=w27 tag1=w507 tag2=w396 tag3=w15 |Metrics age:8.5 length:0.653 ctr:0.0467
|Article id=a110x600 topic=t6 source=s7 tag0=w1 tag1=w7 tag2=w666 tag3=w0 |Metrics age:47.3 length:0.23 ctr:0.0358
|Article id=a110x1424 topic=t8 source=s23 tag0=w1618 tag1=w0 tag2=w706 tag3=w2920 |Metrics age:10.2 length:0.17 ctr:0.0962
|Article id=a110x1754 topic=t11 source=s55 tag0=w16 tag1=w616 tag2=w179 tag3=w82 |Metrics age:27.5 length:0.451 ctr:0.0311
|Article id=a110x893 topic=t3 source=s0 tag0=w145 tag1=w507 tag2=w5 tag3=w15 |Metrics age:22.7 length:0.503 ctr:0.045
|Article id=a110x29 topic=t2 source=s1 tag0=w9 tag1=w0 tag2=w825 tag3=w3 |Metrics age:15.7 length:0.993 ctr:0.0915
|Article id=a110x1437 topic=t6 source=s41 tag0=w48 tag1=w6 tag2=w1 tag3=w134 |Metrics age:47.9 length:0.132 ctr:0.0578
|Article id=a110x353 topic=t6 source=s50 tag0=w1 tag1=w42 tag2=w5 tag3=w3 |Metrics age:45.4 length:0.263 ctr:0.0432
|Article id=a110x938 topic=t0 source=s16 tag0=w2 tag1=w229 tag2=w208 tag3=w31 |Metrics age:0.4 length:0.715 ctr:0.0591
|Article id=a110x1958 topic=t11 source=s41 tag0=w0 tag1=w2 tag2=w64 tag3=w0 |Metrics age:15.7 length:0.803 ctr:0.004

shared |User segment=g3 country=c3 id=u110x7 read0=w0 read1=w3 read2=w36 read3=w1624 read4=w30 read5=w12 read6=w1349 e0:0.4748 e1:-1.6021 e2:-1.3703 e3:0.5336 |Visit device=d0 hour=h20 weekday=w6 referrer=r0
|Article id=a110x1185 topic=t4 source=s10 tag0=w42 tag1=w409 tag2=w384 tag3=w1810 |Metrics age:38.9 length:0.593 ctr:0.0871
|Article id=a110x1188 topic=t10 source=s9 tag0=w24 tag1=w474 tag2=w26 tag3=w24 |Metrics age:7.4 length:0.143 ctr:0.0023
|Article id=a110x1460 topic=t1 source=s2 tag0=w3 tag1=w631 tag2=w1 tag3=w1 |Metrics age:23.3 length:0.314 ctr:0.0703
|Article id=a110x1452 topic=t0 source=s44 tag0=w1504 tag1=w7 tag2=w0 tag3=w234 |Metrics age:43.7 length:0.636 ctr:0.0889
|Article id=a110x138 topic=t6 source=s11 tag0=w2830 tag1=w24 tag2=w1755 tag3=w311 |Metrics age:2.6 length:0.662 ctr:0.0148
|Article id=a110x557 topic=t6 source=s1 tag0=w27 tag1=w507 tag2=w396 tag3=w15 |Metrics age:8.5 length:0.653 ctr:0.0467
|Article id=a110x752 topic=t9 source=s5 tag0=w93 tag1=w821 tag2=w887 tag3=w27 |Metrics age:47.1 length:0.101 ctr:0.0089
|Article id=a110x424 topic=t10 source=s1 tag0=w147 tag1=w161 tag2=w3 tag3=w2178 |Metrics age:14.8 length:0.12 ctr:0.0015
0:0:0.525 |Article id=a110x221 topic=t5 source=s1 tag0=w370 tag1=w1571 tag2=w123 tag3=w65 |Metrics age:6.1 length:0.468 ctr:0.1008
|Article id=a110x1788 topic=t6 source=s0 tag0=w595 tag1=w10 tag2=w1 tag3=w3 |Metrics age:38.2 length:0.561 ctr:0.0479
|Article id=a110x1613 topic=t2 source=s8 tag0=w1704 tag1=w815 tag2=w150 tag3=w24 |Metrics age:10.3 length:0.384 ctr:0.0078
|Article id=a110x1491 topic=t10 source=s2 tag0=w298 tag1=w2 tag2=w2434 tag3=w539 |Metrics age:21.8 length:0.628 ctr:0.0219
|Article id=a110x480 topic=t10 source=s3 tag0=w1201 tag1=w446 tag2=w50 tag3=w280 |Metrics age:24.6 length:0.582 ctr:0.1006
|Article id=a110x90 topic=t9 source=s40 tag0=w84 tag1=w106 tag2=w140 tag3=w50 |Metrics age:20.7 length:0.346 ctr:0.0283
|Article id=a110x901 topic=t10 source=s18 tag0=w1428 tag1=w11 tag2=w6 tag3=w67 |Metrics age:39.1 length:0.9 ctr:0.0369
|Article id=a110x915 topic=t0 source=s0 tag0=w51 tag1=w294 tag2=w128 tag3=w6 |Metrics age:15.7 length:0.146 ctr:0.0651
|Article id=a110x1106 topic=t11 source=s12 tag0=w27 tag1=w64 tag2=w1946 tag3=w1743 |Metrics age:9.3 length:0.885 ctr:0.0159
|Article id=a110x182 topic=t4 source=s0 tag0=w311 tag1=w0 tag2=w24 tag3=w250 |Metrics age:25.4 length:0.197 ctr:0.0501
|Article id=a110x1458 topic=t2 source=s0 tag0=w271 tag1=w273 tag2=w215 tag3=w9 |Metrics age:31.4 length:0.073 ctr:0.0116
|Article id=a110x1400 topic=t5 source=s39 tag0=w1041 tag1=w2253 tag2=w18 tag3=w1023 |Metrics age:8.3 length:0.664 ctr:0.0869

shared |User segment=g5 country=c1 id=u110x134 read0=w0 read1=w1588 read2=w37 read3=w3 read4=w39 read5=w0 read6=w25 e0:0.7326 e1:0.7517 e2:0.5981 e3:0.9554 |Visit device=d2 hour=h10 weekday=w6 referrer=r11
|Article id=a110x81 topic=t10 source=s5 tag0=w90 tag1=w22 tag2=w179 tag3=w718 |Metrics age:10.7 length:0.149 ctr:0.0263
|Article id=a110x1581 topic=t7 source=s1 tag0=w8 tag1=w88 tag2=w376 tag3=w16 |Metrics age:30.7 length:0.011 ctr:0.0515
|Article id=a110x518 topic=t7 source=s0 tag0=w19 tag1=w383 tag2=w14 tag3=w7 |Metrics age:5.9 length:0.636 ctr:0.0627
|Article id=a110x1105 topic=t10 source=s0 tag0=w4 tag1=w4 tag2=w32 tag3=w246 |Metrics age:14.9 length:0.29 ctr:0.021
|Article id=a110x1321 topic=t2 source=s4 tag0=w1896 tag1=w35 tag2=w0 tag3=w9 |Metrics age:46.3 length:0.672 ctr:0.0676
|Article id=a110x1315 topic=t3 source=s0 tag0=w961 tag1=w90 tag2=w1591 tag3=w1983 |Metrics age:45.4 length:0.731 ctr:0.0771
|Article id=a110x1870 topic=t11 source=s0 tag0=w139 tag1=w18 tag2=w1 tag3=w0 |Metrics age:30.1 length:0.681 ctr:0.0107
|Article id=a110x351 topic=t3 source=s23 tag0=w2712 tag1=w146 tag2=w265 tag3=w48 |Metrics age:41.4 length:0.936 ctr:0.0719
0:0:0.025 |Article id=a110x1624 topic=t5 source=s20 tag0=w1551 tag1=w565 tag2=w158 tag3=w879 |Metrics age:35 length:0.197 ctr:0.0086
|Article id=a110x1259 topic=t11 source=s29 tag0=w43 tag1=w173 tag2=w7 tag3=w1 |Metrics age:35.6 length:0.865 ctr:0.0682
|Article id=a110x75 topic=t10 source=s11 tag0=w1406 tag1=w2 tag2=w2142 tag3=w17 |Metrics age:2.4 length:0.205 ctr:0.0403
|Article id=a110x1170 topic=t8 source=s11 tag0=w650 tag1=w318 tag2=w0 tag3=w343 |Metrics age:2.8 length:0.992 ctr:0.0712
|Article id=a110x1349 topic=t11 source=s25 tag0=w2956 tag1=w0 tag2=w19 tag3=w1413 |Metrics age:31.5 length:0.191 ctr:0.0402
|Article id=a110x1540 topic=t5 source=s19 tag0=w514 tag1=w1187 tag2=w61 tag3=w0 |Metrics age:43.3 length:0.275 ctr:0.0442
|Article id=a110x1696 topic=t3 source=s0 tag0=w23 tag1=w0 tag2=w8 tag3=w0 |Metrics age:11.5 length:0.2 ctr:0.0413
|Article id=a110x1442 topic=t2 source=s4 tag0=w21 tag1=w0 tag2=w20 tag3=w0 |Metrics age:1.2 length:0.598 ctr:0.0908
|Article id=a110x1202 topic=t10 source=s10 tag0=w542 tag1=w203 tag2=w5 tag3=w304 |Metrics age:47 length:0.064 ctr:0.0544
|Article id=a110x1534 topic=t6 source=s12 tag0=w1 tag1=w440 tag2=w35 tag3=w20 |Metrics age:45.7 length:0.791 ctr:0.0767
|Article id=a110x1005 topic=t10 source=s4 tag0=w1240 tag1=w2470 tag2=w59 tag3=w195 |Metrics age:12.9 length:1.01 ctr:0.0973
|Article id=a110x1890 topic=t0 source=s33 tag0=w854 tag1=w383 tag2=w193 tag3=w13 |Metrics age:4.6 length:0.33 ctr:0.0114

shared |User segment=g6 country=c4 id=u110x2349 read0=w7 read1=w12 read2=w1938 read3=w2 read4=w97 read5=w156 read6=w165 e0:0.4758 e1:-0.2339 e2:-0.8067 e3:-1.2789 |Visit device=d1 hour=h1 weekday=w2 referrer=r1
|Article id=a110x540 topic=t9 source=s9 tag0=w0 tag1=w327 tag2=w4 tag3=w1021 |Metrics age:36.4 length:0.578 ctr:0.0627
|Article id=a110x443 topic=t4 source=s25 tag0=w50 tag1=w57 tag2=w814 tag3=w0 |Metrics age:2.4 length:0.39 ctr:0.0875
|Article id=a110x317 topic=t8 source=s2 tag0=w475 tag1=w2 tag2=w1640 tag3=w861 |Metrics age:26.7 length:0.425 ctr:0.0479
|Article id=a110x1595 topic=t2 source=s8 tag0=w0 tag1=w41 tag2=w212 tag3=w742 |Metrics age:34.8 length:0.444 ctr:0.0011
|Article id=a110x1043 topic=t10 source=s33 tag0=w5 tag1=w2 tag2=w220 tag3=w293 |Metrics age:7.6 length:0.989 ctr:0.0763
|Article id=a110x1989 topic=t0 source=s9 tag0=w1470 tag1=w10 tag2=w1532 tag3=w1 |Metrics age:31.8 length:0.586 ctr:0.0115
|Article id=a110x1686 topic=t2 source=s14 tag0=w206 tag1=w1342 tag2=w1853 tag3=w105 |Metrics age:34.2 length:0.3 ctr:0.0701
|Article id=a110x840 topic=t2 source=s0 tag0=w98 tag1=w725 tag2=w2 tag3=w113 |Metrics age:44.3 length:0.732 ctr:0.0034
|Article id=a110x1344 topic=t3 source=s10 tag0=w1781 tag1=w1 tag2=w1129 tag3=w7 |Metrics age:33.6 length:0.347 ctr:0.0234
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329
|Article id=a110x1498 topic=t0 source=s5 tag0=w96 tag1=w739 tag2=w100 tag3=w2349 |Metrics age:21.8 length:0.401 ctr:0.0111
|Article id=a110x1579 topic=t10 source=s40 tag0=w1 tag1=w45 tag2=w74 tag3=w75 |Metrics age:46.3 length:0.303 ctr:0.0772
|Article id=a110x915 topic=t0 source=s0 tag0=w51 tag1=w294 tag2=w128 tag3=w6 |Metrics age:15.7 length:0.146 ctr:0.0651
|Article id=a110x206 topic=t6 source=s14 tag0=w6 tag1=w44 tag2=w340 tag3=w49 |Metrics age:32.8 length:0.321 ctr:0.0177
|Article id=a110x1594 topic=t10 source=s5 tag0=w2464 tag1=w16 tag2=w1048 tag3=w828 |Metrics age:13.2 length:0.449 ctr:0.0874
|Article id=a110x566 topic=t9 source=s17 tag0=w1474 tag1=w184 tag2=w41 tag3=w490 |Metrics age:24.9 length:0.557 ctr:0.0042
|Article id=a110x1749 topic=t10 source=s1 tag0=w6 tag1=w32 tag2=w2269 tag3=w1817 |Metrics age:45.1 length:0.167 ctr:0.0571
|Article id=a110x1788 topic=t6 source=s0 tag0=w595 tag1=w10 tag2=w1 tag3=w3 |Metrics age:38.2 length:0.561 ctr:0.0479
|Article id=a110x240 topic=t11 source=s8 tag0=w59 tag1=w1733 tag2=w0 tag3=w981 |Metrics age:6.7 length:0.534 ctr:0.0594
0:0:0.525 |Article id=a110x1048 topic=t7 source=s17 tag0=w1420 tag1=w6 tag2=w769 tag3=w198 |Metrics age:28.6 length:0.628 ctr:0.0926

shared |User segment=g0 country=c46 id=u110x28522 read0=w3 read1=w359 read2=w1914 read3=w667 read4=w139 read5=w2 read6=w1024 e0:-1.0704 e1:0.5923 e2:-1.9997 e3:0.6988 |Visit device=d0 hour=h5 weekday=w5 referrer=r5
|Article id=a110x894 topic=t2 source=s29 tag0=w37 tag1=w3 tag2=w26 tag3=w1160 |Metrics age:25.9 length:0.907 ctr:0.0879
|Article id=a110x1907 topic=t1 source=s57 tag0=w4 tag1=w449 tag2=w483 tag3=w137 |Metrics age:42.5 length:0.487 ctr:0.0319
|Article id=a110x1995 topic=t11 source=s1 tag0=w2 tag1=w736 tag2=w21 tag3=w7 |Metrics age:27.3 length:0.201 ctr:0.0998
|Article id=a110x264 topic=t1 source=s29 tag0=w38 tag1=w0 tag2=w0 tag3=w13 |Metrics age:18.2 length:0.569 ctr:0.0949
|Article id=a110x837 topic=t11 source=s55 tag0=w55 tag1=w660 tag2=w8 tag3=w98 |Metrics age:27.2 length:0.78 ctr:0.0796
|Article id=a110x1368 topic=t10 source=s14 tag0=w22 tag1=w1265 tag2=w57 tag3=w18 |Metrics age:24.9 length:0.411 ctr:0.0303
0:0:0.025 |Article id=a110x382 topic=t3 source=s3 tag0=w433 tag1=w1 tag2=w3 tag3=w3 |Metrics age:23.6 length:0.836 ctr:0.0273
|Article id=a110x330 topic=t1 source=s1 tag0=w2752 tag1=w39 tag2=w299 tag3=w3 |Metrics age:23.2 length:0.804 ctr:0.0598
|Article id=a110x50 topic=t5 source=s2 tag0=w1 tag1=w332 tag2=w16 tag3=w35 |Metrics age:37.3 length:0.736 ctr:0.0916
|Article id=a110x1868 topic=t7 source=s0 tag0=w0 tag1=w23 tag2=w31 tag3=w89 |Metrics age:39 length:0.755 ctr:0.084
|Article id=a110x1383 topic=t4 source=s1 tag0=w50 tag1=w347 tag2=w1 tag3=w1 |Metrics age:27.1 length:0.909 ctr:0.0996
|Article id=a110x1648 topic=t1 source=s0 tag0=w2113 tag1=w16 tag2=w1952 tag3=w502 |Metrics age:9.1 length:0.866 ctr:0.0035
|Article id=a110x420 topic=t2 source=s14 tag0=w20 tag1=w41 tag2=w323 tag3=w5 |Metrics age:37.3 length:0.967 ctr:0.0216
|Article id=a110x186 topic=t9 source=s23 tag0=w2 tag1=w4 tag2=w548 tag3=w2 |Metrics age:34.3 length:0.612 ctr:0.0093
|Article id=a110x1784 topic=t1 source=s1 tag0=w94 tag1=w0 tag2=w15 tag3=w151 |Metrics age:39 length:0.73 ctr:0.0321
|Article id=a110x60 topic=t7 source=s29 tag0=w8 tag1=w2360 tag2=w0 tag3=w84 |Metrics age:6.5 length:0.371 ctr:0.0374
|Article id=a110x1113 topic=t9 source=s1 tag0=w242 tag1=w0 tag2=w5 tag3=w12 |Metrics age:7 length:0.37 ctr:0.0488
|Article id=a110x1162 topic=t9 source=s1 tag0=w220 tag1=w137 tag2=w194 tag3=w33 |Metrics age:42.1 length:0.289 ctr:0.0803
|Article id=a110x804 topic=t5 source=s11 tag0=w2 tag1=w102 tag2=w80 tag3=w4 |Metrics age:7.5 length:0.098 ctr:0.0326
|Article id=a110x1052 topic=t11 source=s4 tag0=w23 tag1=w1124 tag2=w8 tag3=w2488 |Metrics age:42.3 length:0.771 ctr:0.0203

shared |User segment=g1 country=c143 id=u110x27 read0=w318 read1=w3 read2=w586 read3=w1443 read4=w263 read5=w1604 read6=w11 e0:-0.7405 e1:0.0573 e2:0.1205 e3:1.2635 |Visit device=d2 hour=h6 weekday=w5 referrer=r9
|Article id=a110x1087 topic=t6 source=s28 tag0=w34 tag1=w209 tag2=w120 tag3=w9 |Metrics age:8 length:0.66 ctr:0.0264
|Article id=a110x1209 topic=t7 source=s25 tag0=w149 tag1=w38 tag2=w2486 tag3=w4 |Metrics age:30.5 length:0.867 ctr:0.0695
|Article id=a110x1879 topic=t9 source=s2 tag0=w2407 tag1=w1 tag2=w441 tag3=w2837 |Metrics age:2.3 length:0.884 ctr:0.0888
|Article id=a110x748 topic=t9 source=s0 tag0=w45 tag1=w1161 tag2=w1508 tag3=w58 |Metrics age:25.1 length:1.002 ctr:0.0806
|Article id=a110x240 topic=t11 source=s8 tag0=w59 tag1=w1733 tag2=w0 tag3=w981 |Metrics age:6.7 length:0.534 ctr:0.0594
|Article id=a110x1518 topic=t0 source=s26 tag0=w123 tag1=w41 tag2=w3 tag3=w1245 |Metrics age:31.8 length:0.661 ctr:0.032
|Article id=a110x613 topic=t7 source=s4 tag0=w549 tag1=w108 tag2=w3 tag3=w10 |Metrics age:20.1 length:0.509 ctr:0.0123
|Article id=a110x1846 topic=t7 source=s0 tag0=w402 tag1=w1663 tag2=w2 tag3=w604 |Metrics age:34.8 length:0.841 ctr:0.0101
|Article id=a110x61 topic=t7 source=s1 tag0=w360 tag1=w2888 tag2=w1315 tag3=w25 |Metrics age:34.8 length:0.66 ctr:0.0386
|Article id=a110x1377 topic=t11 source=s0 tag0=w42 tag1=w473 tag2=w3 tag3=w1 |Metrics age:34.1 length:0.722 ctr:0.0864
|Article id=a110x334 topic=t2 source=s7 tag0=w66 tag1=w41 tag2=w3 tag3=w0 |Metrics age:32.6 length:0.762 ctr:0.0276
|Article id=a110x1306 topic=t8 source=s5 tag0=w24 tag1=w12 tag2=w315 tag3=w901 |Metrics age:28.8 length:0.194 ctr:0.0617
|Article id=a110x1378 topic=t7 source=s34 tag0=w359 tag1=w18 tag2=w670 tag3=w25 |Metrics age:40.2 length:0.957 ctr:0.0063
|Article id=a110x647 topic=t4 source=s4 tag0=w1153 tag1=w151 tag2=w677 tag3=w0 |Metrics age:46 length:0.029 ctr:0.0355
|Article id=a110x1395 topic=t2 source=s16 tag0=w2 tag1=w1463 tag2=w65 tag3=w177 |Metrics age:37.6 length:0.062 ctr:0.0457
0:0:0.525 |Article id=a110x95 topic=t9 source=s3 tag0=w1 tag1=w65 tag2=w2242 tag3=w330 |Metrics age:29.2 length:0.797 ctr:0.0943
|Article id=a110x1221 topic=t4 source=s13 tag0=w30 tag1=w81 tag2=w0 tag3=w10 |Metrics age:42.9 length:0.905 ctr:0.0684
|Article id=a110x228 topic=t6 source=s54 tag0=w1 tag1=w0 tag2=w29 tag3=w54 |Metrics age:37.5 length:0.747 ctr:0.0271
|Article id=a110x346 topic=t11 source=s10 tag0=w910 tag1=w370 tag2=w175 tag3=w114 |Metrics age:33.9 length:0.755 ctr:0.0258
|Article id=a110x1643 topic=t8 source=s0 tag0=w1 tag1=w47 tag2=w3 tag3=w6 |Metrics age:12.3 length:0.783 ctr:0.0534

shared |User segment=g1 country=c5 id=u110x0 read0=w147 read1=w446 read2=w88 read3=w55 read4=w1 read5=w18 read6=w28 e0:0.4428 e1:0.2976 e2:-0.6251 e3:0.6338 |Visit device=d0 hour=h2 weekday=w6 referrer=r19
0:0:0.025 |Article id=a110x100 topic=t10 source=s4 tag0=w4 tag1=w2699 tag2=w0 tag3=w29 |Metrics age:3.9 length:0.675 ctr:0.0837
|Article id=a110x1818 topic=t2 source=s4 tag0=w1606 tag1=w13 tag2=w31 tag3=w1 |Metrics age:43.8 length:0.665 ctr:0.1002
|Article id=a110x1280 topic=t11 source=s10 tag0=w92 tag1=w585 tag2=w11 tag3=w28 |Metrics age:26.6 length:0.828 ctr:0.0772
|Article id=a110x1479 topic=t8 source=s20 tag0=w133 tag1=w1 tag2=w8 tag3=w2057 |Metrics age:34.6 length:0.34 ctr:0.0405
|Article id=a110x339 topic=t9 source=s1 tag0=w255 tag1=w33 tag2=w163 tag3=w471 |Metrics age:37.7 length:0.304 ctr:0.0865
|Article id=a110x1745 topic=t10 source=s1 tag0=w27 tag1=w10 tag2=w70 tag3=w314 |Metrics age:47.5 length:0.366 ctr:0.0122
|Article id=a110x1258 topic=t2 source=s2 tag0=w922 tag1=w1433 tag2=w4 tag3=w634 |Metrics age:38.8 length:0.616 ctr:0.022
|Article id=a110x1308 topic=t3 source=s6 tag0=w26 tag1=w281 tag2=w96 tag3=w47 |Metrics age:1.7 length:0.949 ctr:0.0559
|Article id=a110x317 topic=t8 source=s2 tag0=w475 tag1=w2 tag2=w1640 tag3=w861 |Metrics age:26.7 length:0.425 ctr:0.0479
|Article id=a110x169 topic=t5 source=s3 tag0=w93 tag1=w1420 tag2=w78 tag3=w168 |Metrics age:15.7 length:0.462 ctr:0.0447
|Article id=a110x737 topic=t1 source=s0 tag0=w213 tag1=w0 tag2=w363 tag3=w622 |Metrics age:27.8 length:0.302 ctr:0.0773
|Article id=a110x1645 topic=t10 source=s10 tag0=w4 tag1=w6 tag2=w84 tag3=w202 |Metrics age:33.8 length:1.006 ctr:0.0551
|Article id=a110x1325 topic=t2 source=s5 tag0=w26 tag1=w355 tag2=w5 tag3=w25 |Metrics age:45 length:0.548 ctr:0.0983
|Article id=a110x45 topic=t6 source=s8 tag0=w169 tag1=w51 tag2=w45 tag3=w78 |Metrics age:12.8 length:0.053 ctr:0.0553
|Article id=a110x1686 topic=t2 source=s14 tag0=w206 tag1=w1342 tag2=w1853 tag3=w105 |Metrics age:34.2 length:0.3 ctr:0.0701
|Article id=a110x1833 topic=t5 source=s6 tag0=w1 tag1=w2 tag2=w0 tag3=w1 |Metrics age:33.3 length:0.78 ctr:0.0394
|Article id=a110x1480 topic=t7 source=s8 tag0=w2 tag1=w173 tag2=w3 tag3=w295 |Metrics age:20.2 length:0.74 ctr:0.0015
|Article id=a110x122 topic=t8 source=s10 tag0=w1316 tag1=w15 tag2=w1949 tag3=w8 |Metrics age:34.6 length:0.127 ctr:0.0792
|Article id=a110x160 topic=t5 source=s0 tag0=w257 tag1=w24 tag2=w0 tag3=w3 |Metrics age:15.4 length:0.915 ctr:0.0247
|Article id=a110x748 topic=t9 source=s0 tag0=w45 tag1=w1161 tag2=w1508 tag3=w58 |Metrics age:25.1 length:1.002 ctr:0.0806

shared |User segment=g5 country=c39 id=u110x10559 read0=w40 read1=w362 read2=w280 read3=w350 read4=w2783 read5=w168 read6=w0 e0:-1.3129 e1:0.763 e2:1.1411 e3:-0.0528 |Visit device=d2 hour=h13 weekday=w0 referrer=r3
|Article id=a110x424 topic=t10 source=s1 tag0=w147 tag1=w161 tag2=w3 tag3=w2178 |Metrics age:14.8 length:0.12 ctr:0.0015
|Article id=a110x1920 topic=t6 source=s0 tag0=w8 tag1=w8 tag2=w3 tag3=w1887 |Metrics age:1.7 length:0.623 ctr:0.0897
|Article id=a110x1996 topic=t3 source=s8 tag0=w128 tag1=w419 tag2=w1 tag3=w230 |Metrics age:46.9 length:0.079 ctr:0.0924
|Article id=a110x1331 topic=t6 source=s5 tag0=w4 tag1=w16 tag2=w177 tag3=w2274 |Metrics age:24 length:0.386 ctr:0.0847
|Article id=a110x1140 topic=t6 source=s2 tag0=w3 tag1=w71 tag2=w91 tag3=w96 |Metrics age:4.5 length:0.068 ctr:0.0689
|Article id=a110x1884 topic=t9 source=s39 tag0=w533 tag1=w8 tag2=w1088 tag3=w2627 |Metrics age:25.6 length:0.673 ctr:0.056
|Article id=a110x174 topic=t9 source=s37 tag0=w14 tag1=w960 tag2=w1875 tag3=w1973 |Metrics age:9.4 length:0.095 ctr:0.0392
|Article id=a110x419 topic=t5 source=s29 tag0=w2971 tag1=w8 tag2=w0 tag3=w2 |Metrics age:4.8 length:0.881 ctr:0.0411
|Article id=a110x1738 topic=t0 source=s8 tag0=w719 tag1=w813 tag2=w0 tag3=w1538 |Metrics age:21.6 length:0.02 ctr:0.0644
|Article id=a110x279 topic=t1 source=s36 tag0=w461 tag1=w1 tag2=w1749 tag3=w1197 |Metrics age:41.4 length:0.09 ctr:0.0288
0:0:0.025 |Article id=a110x1904 topic=t8 source=s2 tag0=w1951 tag1=w2 tag2=w40 tag3=w4 |Metrics age:7.3 length:0.49 ctr:0.0093
|Article id=a110x146 topic=t4 source=s0 tag0=w6 tag1=w13 tag2=w0 tag3=w35 |Metrics age:44.2 length:0.051 ctr:0.068
|Article id=a110x1298 topic=t6 source=s0 tag0=w680 tag1=w1839 tag2=w432 tag3=w23 |Metrics age:14.6 length:0.852 ctr:0.0514
|Article id=a110x1187 topic=t0 source=s19 tag0=w109 tag1=w125 tag2=w69 tag3=w0 |Metrics age:27.8 length:0.335 ctr:0.0022
|Article id=a110x212 topic=t8 source=s32 tag0=w12 tag1=w0 tag2=w28 tag3=w1601 |Metrics age:7.9 length:0.561 ctr:0.0894
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329
|Article id=a110x1500 topic=t1 source=s2 tag0=w1743 tag1=w145 tag2=w4 tag3=w7 |Metrics age:7.9 length:0.707 ctr:0.0161
|Article id=a110x1083 topic=t0 source=s2 tag0=w0 tag1=w4 tag2=w142 tag3=w55 |Metrics age:25.6 length:0.3 ctr:0.0151
|Article id=a110x1964 topic=t6 source=s49 tag0=w489 tag1=w17 tag2=w111 tag3=w0 |Metrics age:29.5 length:0.183 ctr:0.074
|Article id=a110x1954 topic=t10 source=s12 tag0=w300 tag1=w445 tag2=w337 tag3=w1056 |Metrics age:41.1 length:0.653 ctr:0.0303

shared |User segment=g4 country=c5 id=u110x9 read0=w317 read1=w485 read2=w0 read3=w0 read4=w0 read5=w2 read6=w29 e0:1.1736 e1:-2.2743 e2:0.2056 e3:-0.3005 |Visit device=d1 hour=h6 weekday=w1 referrer=r7
|Article id=a110x1896 topic=t11 source=s6 tag0=w0 tag1=w975 tag2=w190 tag3=w589 |Metrics age:4.8 length:0.161 ctr:0.0078
|Article id=a110x1133 topic=t2 source=s6 tag0=w304 tag1=w0 tag2=w14 tag3=w0 |Metrics age:45.1 length:0.475 ctr:0.0667
|Article id=a110x1598 topic=t5 source=s0 tag0=w20 tag1=w521 tag2=w176 tag3=w1 |Metrics age:16.6 length:0.445 ctr:0.0869
|Article id=a110x98 topic=t0 source=s0 tag0=w0 tag1=w3 tag2=w16 tag3=w1 |Metrics age:32.3 length:0.62 ctr:0.0409
0:-1:0.525 |Article id=a110x1654 topic=t3 source=s39 tag0=w1330 tag1=w146 tag2=w873 tag3=w0 |Metrics age:17 length:0.942 ctr:0.0993
|Article id=a110x620 topic=t11 source=s6 tag0=w2127 tag1=w0 tag2=w0 tag3=w925 |Metrics age:41.2 length:0.636 ctr:0.0628
|Article id=a110x377 topic=t7 source=s52 tag0=w44 tag1=w28 tag2=w99 tag3=w1 |Metrics age:47.5 length:0.934 ctr:0.0859
|Article id=a110x1708 topic=t6 source=s0 tag0=w1514 tag1=w1039 tag2=w7 tag3=w483 |Metrics age:36.8 length:0.626 ctr:0.0985
|Article id=a110x440 topic=t6 source=s40 tag0=w1432 tag1=w64 tag2=w452 tag3=w753 |Metrics age:33.1 length:0.587 ctr:0.0438
|Article id=a110x1220 topic=t6 source=s5 tag0=w1039 tag1=w0 tag2=w946 tag3=w12 |Metrics age:36.8 length:0.133 ctr:0.0918
|Article id=a110x1853 topic=t4 source=s1 tag0=w447 tag1=w753 tag2=w744 tag3=w132 |Metrics age:12.5 length:0.129 ctr:0.0823
|Article id=a110x1118 topic=t7 source=s26 tag0=w0 tag1=w12 tag2=w43 tag3=w1943 |Metrics age:30.1 length:0.529 ctr:0.0927
|Article id=a110x282 topic=t7 source=s16 tag0=w0 tag1=w0 tag2=w6 tag3=w5 |Metrics age:43.1 length:0.87 ctr:0.0139
|Article id=a110x1817 topic=t9 source=s6 tag0=w911 tag1=w91 tag2=w240 tag3=w1 |Metrics age:45.2 length:0.467 ctr:0.048
|Article id=a110x1756 topic=t4 source=s2 tag0=w13 tag1=w2 tag2=w962 tag3=w1 |Metrics age:8.6 length:0.568 ctr:0.0982
|Article id=a110x1662 topic=t7 source=s1 tag0=w693 tag1=w27 tag2=w0 tag3=w1 |Metrics age:8.1 length:0.62 ctr:0.0271
|Article id=a110x939 topic=t6 source=s37 tag0=w203 tag1=w0 tag2=w269 tag3=w209 |Metrics age:24.4 length:0.542 ctr:0.0739
|Article id=a110x1113 topic=t9 source=s1 tag0=w242 tag1=w0 tag2=w5 tag3=w12 |Metrics age:7 length:0.37 ctr:0.0488
|Article id=a110x782 topic=t7 source=s20 tag0=w420 tag1=w675 tag2=w3 tag3=w10 |Metrics age:26 length:0.401 ctr:0.0941
|Article id=a110x1614 topic=t4 source=s12 tag0=w0 tag1=w8 tag2=w2 tag3=w0 |Metrics age:3.3 length:0.828 ctr:0.0664

shared |User segment=g6 country=c38 id=u110x75 read0=w5 read1=w1265 read2=w664 read3=w521 read4=w150 read5=w2651 read6=w131 e0:0.3168 e1:-0.6299 e2:-1.5514 e3:-0.4487 |Visit device=d2 hour=h1 weekday=w2 referrer=r11
|Article id=a110x398 topic=t2 source=s2 tag0=w316 tag1=w4 tag2=w0 tag3=w86 |Metrics age:18.7 length:0.762 ctr:0.0791
|Article id=a110x1047 topic=t1 source=s14 tag0=w178 tag1=w1150 tag2=w183 tag3=w8 |Metrics age:35.7 length:0.135 ctr:0.0817
|Article id=a110x1285 topic=t5 source=s17 tag0=w15 tag1=w2318 tag2=w367 tag3=w57 |Metrics age:5.6 length:0.721 ctr:0.0623
|Article id=a110x1983 topic=t9 source=s0 tag0=w2296 tag1=w237 tag2=w0 tag3=w88 |Metrics age:20.7 length:0.835 ctr:0.0257
|Article id=a110x1598 topic=t5 source=s0 tag0=w20 tag1=w521 tag2=w176 tag3=w1 |Metrics age:16.6 length:0.445 ctr:0.0869
|Article id=a110x1888 topic=t7 source=s14 tag0=w450 tag1=w37 tag2=w29 tag3=w921 |Metrics age:20.1 length:0.251 ctr:0.002
|Article id=a110x1682 topic=t11 source=s14 tag0=w4 tag1=w164 tag2=w1004 tag3=w56 |Metrics age:46.2 length:0.264 ctr:0.0992
|Article id=a110x118 topic=t11 source=s7 tag0=w2 tag1=w1247 tag2=w405 tag3=w11 |Metrics age:9 length:0.277 ctr:0.0643
|Article id=a110x1884 topic=t9 source=s39 tag0=w533 tag1=w8 tag2=w1088 tag3=w2627 |Metrics age:25.6 length:0.673 ctr:0.056
|Article id=a110x279 topic=t1 source=s36 tag0=w461 tag1=w1 tag2=w1749 tag3=w1197 |Metrics age:41.4 length:0.09 ctr:0.0288
0:0:0.525 |Article id=a110x1182 topic=t9 source=s11 tag0=w4 tag1=w1260 tag2=w2692 tag3=w2675 |Metrics age:28.8 length:0.587 ctr:0.1002
|Article id=a110x692 topic=t7 source=s0 tag0=w2517 tag1=w111 tag2=w3 tag3=w1 |Metrics age:12.4 length:0.687 ctr:0.042
|Article id=a110x1977 topic=t8 source=s37 tag0=w1913 tag1=w0 tag2=w15 tag3=w227 |Metrics age:30.3 length:0.594 ctr:0.0398
|Article id=a110x609 topic=t4 source=s1 tag0=w931 tag1=w122 tag2=w0 tag3=w165 |Metrics age:23.1 length:0.655 ctr:0.029
|Article id=a110x402 topic=t10 source=s5 tag0=w0 tag1=w80 tag2=w100 tag3=w6 |Metrics age:18.2 length:0.017 ctr:0.0024
|Article id=a110x803 topic=t10 source=s0 tag0=w39 tag1=w0 tag2=w1 tag3=w14 |Metrics age:18.9 length:0.883 ctr:0.0168
|Article id=a110x435 topic=t6 source=s16 tag0=w52 tag1=w513 tag2=w246 tag3=w489 |Metrics age:17.1 length:0.461 ctr:0.0094
|Article id=a110x478 topic=t5 source=s1 tag0=w9 tag1=w965 tag2=w62 tag3=w0 |Metrics age:46.8 length:0.424 ctr:0.0356
|Article id=a110x65 topic=t7 source=s0 tag0=w79 tag1=w0 tag2=w11 tag3=w1069 |Metrics age:28.9 length:0.68 ctr:0.0683
|Article id=a110x895 topic=t9 source=s6 tag0=w14 tag1=w0 tag2=w1 tag3=w2 |Metrics age:43.3 length:0.43 ctr:0.0174

shared |User segment=g0 country=c2 id=u110x14 read0=w14 read1=w823 read2=w1 read3=w2053 read4=w0 read5=w471 read6=w60 e0:-0.3775 e1:0.1835 e2:0.1332 e3:-0.417 |Visit device=d1 hour=h1 weekday=w3 referrer=r9
|Article id=a110x1609 topic=t0 source=s1 tag0=w28 tag1=w125 tag2=w330 tag3=w16 |Metrics age:22.1 length:0.639 ctr:0.0375
|Article id=a110x1808 topic=t3 source=s8 tag0=w101 tag1=w62 tag2=w1 tag3=w56 |Metrics age:35.1 length:0.788 ctr:0.0385
|Article id=a110x619 topic=t5 source=s45 tag0=w158 tag1=w10 tag2=w2 tag3=w1196 |Metrics age:43.8 length:0.666 ctr:0.0284
|Article id=a110x630 topic=t9 source=s10 tag0=w12 tag1=w344 tag2=w326 tag3=w1363 |Metrics age:34.5 length:0.634 ctr:0.0905
|Article id=a110x57 topic=t3 source=s7 tag0=w560 tag1=w0 tag2=w381 tag3=w1869 |Metrics age:41.5 length:0.019 ctr:0.0368
|Article id=a110x184 topic=t6 source=s20 tag0=w744 tag1=w161 tag2=w2 tag3=w1 |Metrics age:5.4 length:0.953 ctr:0.0027
|Article id=a110x1847 topic=t7 source=s14 tag0=w143 tag1=w1128 tag2=w0 tag3=w2 |Metrics age:46.7 length:0.591 ctr:0.0034
|Article id=a110x1073 topic=t4 source=s6 tag0=w285 tag1=w402 tag2=w3 tag3=w2868 |Metrics age:39.4 length:0.085 ctr:0.0313
|Article id=a110x188 topic=t1 source=s0 tag0=w111 tag1=w625 tag2=w35 tag3=w2390 |Metrics age:11.8 length:0.34 ctr:0.0017
|Article id=a110x1512 topic=t1 source=s2 tag0=w130 tag1=w18 tag2=w29 tag3=w66 |Metrics age:21.3 length:0.826 ctr:0.0797
|Article id=a110x695 topic=t8 source=s28 tag0=w438 tag1=w2841 tag2=w932 tag3=w2 |Metrics age:32.5 length:0.194 ctr:0.0107
|Article id=a110x1268 topic=t8 source=s0 tag0=w21 tag1=w221 tag2=w426 tag3=w308 |Metrics age:0.2 length:0.178 ctr:0.0927
0:0:0.025 |Article id=a110x1147 topic=t9 source=s19 tag0=w1958 tag1=w1011 tag2=w0 tag3=w949 |Metrics age:10.9 length:0.262 ctr:0.0537
|Article id=a110x936 topic=t4 source=s0 tag0=w332 tag1=w1 tag2=w3 tag3=w21 |Metrics age:20.3 length:0.335 ctr:0.0607
|Article id=a110x1511 topic=t11 source=s47 tag0=w724 tag1=w99 tag2=w0 tag3=w26 |Metrics age:35.4 length:0.082 ctr:0.0433
|Article id=a110x1200 topic=t7 source=s4 tag0=w197 tag1=w770 tag2=w1026 tag3=w459 |Metrics age:47.3 length:0.304 ctr:0.0755
|Article id=a110x1226 topic=t11 source=s10 tag0=w2 tag1=w2 tag2=w2 tag3=w35 |Metrics age:13.2 length:0.477 ctr:0.0068
|Article id=a110x563 topic=t9 source=s3 tag0=w981 tag1=w2392 tag2=w38 tag3=w1 |Metrics age:34.6 length:1.006 ctr:0.0636
|Article id=a110x558 topic=t10 source=s45 tag0=w198 tag1=w0 tag2=w2761 tag3=w95 |Metrics age:35.6 length:0.756 ctr:0.0064
|Article id=a110x538 topic=t1 source=s7 tag0=w7 tag1=w3 tag2=w1640 tag3=w135 |Metrics age:20.4 length:0.726 ctr:0.0207

shared |User segment=g7 country=c0 id=u110x1 read0=w13 read1=w2382 read2=w2 read3=w62 read4=w427 read5=w23 read6=w1745 e0:-0.119 e1:0.2901 e2:0.4971 e3:-0.6037 |Visit device=d0 hour=h10 weekday=w6 referrer=r15
|Article id=a110x788 topic=t3 source=s8 tag0=w0 tag1=w198 tag2=w67 tag3=w254 |Metrics age:16.2 length:0.385 ctr:0.0944
|Article id=a110x1676 topic=t11 source=s2 tag0=w608 tag1=w585 tag2=w599 tag3=w6 |Metrics age:46.8 length:0.593 ctr:0.068
|Article id=a110x1046 topic=t3 source=s2 tag0=w1 tag1=w2 tag2=w68 tag3=w3 |Metrics age:8.1 length:0.637 ctr:0.0408
|Article id=a110x836 topic=t10 source=s35 tag0=w1 tag1=w0 tag2=w10 tag3=w2 |Metrics age:31.9 length:0.204 ctr:0.0498
|Article id=a110x1476 topic=t11 source=s12 tag0=w85 tag1=w1498 tag2=w355 tag3=w120 |Metrics age:10.5 length:0.156 ctr:0.0744
|Article id=a110x896 topic=t2 source=s24 tag0=w619 tag1=w8 tag2=w73 tag3=w749 |Metrics age:9.1 length:0.607 ctr:0.0652
|Article id=a110x1056 topic=t4 source=s21 tag0=w2028 tag1=w11 tag2=w7 tag3=w11 |Metrics age:12.3 length:0.836 ctr:0.0187
|Article id=a110x1279 topic=t9 source=s6 tag0=w18 tag1=w6 tag2=w19 tag3=w11 |Metrics age:22.4 length:0.9 ctr:0.0645
|Article id=a110x1940 topic=t7 source=s0 tag0=w1492 tag1=w216 tag2=w45 tag3=w26 |Metrics age:45.9 length:0.384 ctr:0.0282
|Article id=a110x1547 topic=t4 source=s16 tag0=w1055 tag1=w0 tag2=w10 tag3=w11 |Metrics age:17.6 length:0.529 ctr:0.0808
0:-1:0.025 |Article id=a110x927 topic=t10 source=s39 tag0=w12 tag1=w419 tag2=w2 tag3=w824 |Metrics age:41 length:0.616 ctr:0.0406
|Article id=a110x1708 topic=t6 source=s0 tag0=w1514 tag1=w1039 tag2=w7 tag3=w483 |Metrics age:36.8 length:0.626 ctr:0.0985
|Article id=a110x907 topic=t3 source=s0 tag0=w43 tag1=w20 tag2=w0 tag3=w35 |Metrics age:18.7 length:0.236 ctr:0.0358
|Article id=a110x652 topic=t5 source=s41 tag0=w19 tag1=w1 tag2=w2200 tag3=w83 |Metrics age:10.4 length:0.347 ctr:0.0368
|Article id=a110x1449 topic=t4 source=s4 tag0=w0 tag1=w1264 tag2=w51 tag3=w300 |Metrics age:45.5 length:0.159 ctr:0.0374
|Article id=a110x785 topic=t0 source=s6 tag0=w45 tag1=w9 tag2=w10 tag3=w1 |Metrics age:35.2 length:0.949 ctr:0.0735
|Article id=a110x133 topic=t4 source=s47 tag0=w56 tag1=w4 tag2=w95 tag3=w147 |Metrics age:19.7 length:0.13 ctr:0.0112
|Article id=a110x82 topic=t5 source=s0 tag0=w668 tag1=w78 tag2=w1928 tag3=w284 |Metrics age:16 length:0.824 ctr:0.0785
|Article id=a110x959 topic=t2 source=s0 tag0=w163 tag1=w67 tag2=w172 tag3=w0 |Metrics age:12.6 length:0.47 ctr:0.0753
|Article id=a110x145 topic=t3 source=s13 tag0=w74 tag1=w2605 tag2=w72 tag3=w118 |Metrics age:28.5 length:0.855 ctr:0.0775

shared |User segment=g7 country=c2 id=u110x12 read0=w15 read1=w72 read2=w129 read3=w434 read4=w1554 read5=w15 read6=w910 e0:-1.4205 e1:-0.4637 e2:0.3196 e3:0.8073 |Visit device=d1 hour=h16 weekday=w2 referrer=r7
|Article id=a110x1217 topic=t6 source=s1 tag0=w519 tag1=w9 tag2=w0 tag3=w0 |Metrics age:42 length:0.505 ctr:0.0121
|Article id=a110x111 topic=t8 source=s7 tag0=w350 tag1=w1 tag2=w0 tag3=w557 |Metrics age:37.4 length:0.92 ctr:0.0289
|Article id=a110x1277 topic=t7 source=s42 tag0=w12 tag1=w312 tag2=w2 tag3=w3 |Metrics age:10 length:0.966 ctr:0.0524
|Article id=a110x1740 topic=t10 source=s21 tag0=w31 tag1=w240 tag2=w9 tag3=w360 |Metrics age:37 length:0.084 ctr:0.0431
|Article id=a110x65 topic=t7 source=s0 tag0=w79 tag1=w0 tag2=w11 tag3=w1069 |Metrics age:28.9 length:0.68 ctr:0.0683
|Article id=a110x1215 topic=t1 source=s19 tag0=w155 tag1=w174 tag2=w671 tag3=w53 |Metrics age:16.7 length:0.85 ctr:0.0195
|Article id=a110x100 topic=t10 source=s4 tag0=w4 tag1=w2699 tag2=w0 tag3=w29 |Metrics age:3.9 length:0.675 ctr:0.0837
0:-1:0.025 |Article id=a110x1090 topic=t9 source=s2 tag0=w0 tag1=w311 tag2=w127 tag3=w1621 |Metrics age:40.5 length:0.589 ctr:0.0905
|Article id=a110x1818 topic=t2 source=s4 tag0=w1606 tag1=w13 tag2=w31 tag3=w1 |Metrics age:43.8 length:0.665 ctr:0.1002
|Article id=a110x1322 topic=t3 source=s6 tag0=w572 tag1=w2718 tag2=w4 tag3=w5 |Metrics age:21.6 length:0.374 ctr:0.0223
|Article id=a110x1918 topic=t6 source=s17 tag0=w5 tag1=w66 tag2=w228 tag3=w42 |Metrics age:25.9 length:0.627 ctr:0.0515
|Article id=a110x1785 topic=t4 source=s37 tag0=w5 tag1=w0 tag2=w17 tag3=w4 |Metrics age:25 length:0.28 ctr:0.0412
|Article id=a110x995 topic=t5 source=s16 tag0=w20 tag1=w12 tag2=w1 tag3=w105 |Metrics age:13.9 length:0.907 ctr:0.0813
|Article id=a110x1984 topic=t9 source=s17 tag0=w12 tag1=w29 tag2=w10 tag3=w544 |Metrics age:44.1 length:0.408 ctr:0.0221
|Article id=a110x176 topic=t7 source=s0 tag0=w9 tag1=w1714 tag2=w21 tag3=w886 |Metrics age:12.7 length:0.495 ctr:0.0073
|Article id=a110x1890 topic=t0 source=s33 tag0=w854 tag1=w383 tag2=w193 tag3=w13 |Metrics age:4.6 length:0.33 ctr:0.0114
|Article id=a110x233 topic=t7 source=s3 tag0=w304 tag1=w1293 tag2=w1 tag3=w1166 |Metrics age:16.6 length:0.862 ctr:0.0572
|Article id=a110x136 topic=t6 source=s8 tag0=w17 tag1=w3 tag2=w0 tag3=w1 |Metrics age:9.9 length:0.611 ctr:0.0249
|Article id=a110x1376 topic=t0 source=s24 tag0=w3 tag1=w1 tag2=w0 tag3=w255 |Metrics age:41.2 length:0.252 ctr:0.0261
|Article id=a110x1836 topic=t0 source=s1 tag0=w643 tag1=w204 tag2=w0 tag3=w499 |Metrics age:43 length:0.588 ctr:0.0819

shared |User segment=g5 country=c119 id=u110x10970 read0=w22 read1=w440 read2=w56 read3=w0 read4=w118 read5=w585 read6=w36 e0:0.4279 e1:0.4424 e2:-1.4572 e3:0.0091 |Visit device=d2 hour=h19 weekday=w6 referrer=r12
|Article id=a110x1254 topic=t2 source=s22 tag0=w493 tag1=w5 tag2=w1 tag3=w19 |Metrics age:4.4 length:0.118 ctr:0.0412
|Article id=a110x683 topic=t9 source=s14 tag0=w1307 tag1=w12 tag2=w2 tag3=w2 |Metrics age:39.6 length:0.162 ctr:0.0261
|Article id=a110x797 topic=t1 source=s1 tag0=w4 tag1=w3 tag2=w14 tag3=w0 |Metrics age:19.9 length:0.493 ctr:0.0795
|Article id=a110x1177 topic=t7 source=s1 tag0=w138 tag1=w2 tag2=w1832 tag3=w635 |Metrics age:40.5 length:0.178 ctr:0.0947
|Article id=a110x448 topic=t8 source=s33 tag0=w2 tag1=w1483 tag2=w1752 tag3=w3 |Metrics age:16.6 length:0.717 ctr:0.0211
|Article id=a110x1807 topic=t7 source=s18 tag0=w1 tag1=w5 tag2=w0 tag3=w0 |Metrics age:45.4 length:0.072 ctr:0.0962
|Article id=a110x1873 topic=t3 source=s0 tag0=w9 tag1=w741 tag2=w3 tag3=w87 |Metrics age:2.7 length:0.046 ctr:0.0176
0:0:0.525 |Article id=a110x187 topic=t8 source=s37 tag0=w1004 tag1=w1 tag2=w548 tag3=w110 |Metrics age:1.7 length:0.05 ctr:0.0986
|Article id=a110x933 topic=t7 source=s51 tag0=w4 tag1=w0 tag2=w814 tag3=w33 |Metrics age:18.8 length:0.71 ctr:0.0526
|Article id=a110x105 topic=t2 source=s3 tag0=w132 tag1=w54 tag2=w129 tag3=w1078 |Metrics age:10.4 length:0.301 ctr:0.0605
|Article id=a110x1917 topic=t4 source=s7 tag0=w28 tag1=w107 tag2=w0 tag3=w72 |Metrics age:19.4 length:0.918 ctr:0.023
|Article id=a110x1854 topic=t6 source=s2 tag0=w366 tag1=w170 tag2=w2 tag3=w1667 |Metrics age:5.7 length:0.27 ctr:0.0712
|Article id=a110x1942 topic=t11 source=s13 tag0=w1 tag1=w8 tag2=w92 tag3=w163 |Metrics age:15.2 length:0.859 ctr:0.0581
|Article id=a110x289 topic=t3 source=s1 tag0=w60 tag1=w700 tag2=w0 tag3=w814 |Metrics age:6.9 length:0.587 ctr:0.0458
|Article id=a110x287 topic=t10 source=s4 tag0=w310 tag1=w0 tag2=w30 tag3=w444 |Metrics age:7.9 length:0.124 ctr:0.0833
|Article id=a110x1462 topic=t0 source=s56 tag0=w102 tag1=w324 tag2=w1956 tag3=w17 |Metrics age:46.1 length:0.414 ctr:0.0209
|Article id=a110x445 topic=t11 source=s37 tag0=w1142 tag1=w1 tag2=w1447 tag3=w351 |Metrics age:43.3 length:0.542 ctr:0.0819
|Article id=a110x1458 topic=t2 source=s0 tag0=w271 tag1=w273 tag2=w215 tag3=w9 |Metrics age:31.4 length:0.073 ctr:0.0116
|Article id=a110x61 topic=t7 source=s1 tag0=w360 tag1=w2888 tag2=w1315 tag3=w25 |Metrics age:34.8 length:0.66 ctr:0.0386
|Article id=a110x384 topic=t9 source=s5 tag0=w1432 tag1=w26 tag2=w130 tag3=w0 |Metrics age:11.2 length:0.802 ctr:0.0695

shared |User segment=g6 country=c74 id=u110x154 read0=w0 read1=w2427 read2=w122 read3=w40 read4=w6 read5=w3 read6=w1 e0:-0.9117 e1:0.2677 e2:-0.3116 e3:0.2214 |Visit device=d2 hour=h20 weekday=w1 referrer=r1
|Article id=a110x1756 topic=t4 source=s2 tag0=w13 tag1=w2 tag2=w962 tag3=w1 |Metrics age:8.6 length:0.568 ctr:0.0982
|Article id=a110x29 topic=t2 source=s1 tag0=w9 tag1=w0 tag2=w825 tag3=w3 |Metrics age:15.7 length:0.993 ctr:0.0915
|Article id=a110x295 topic=t9 source=s55 tag0=w15 tag1=w1288 tag2=w116 tag3=w89 |Metrics age:29.7 length:0.349 ctr:0.0433
|Article id=a110x512 topic=t5 source=s1 tag0=w8 tag1=w175 tag2=w560 tag3=w4 |Metrics age length:0.118 ctr:0.0577
|Article id=a110x665 topic=t0 source=s58 tag0=w14 tag1=w2826 tag2=w94 tag3=w106 |Metrics age:1.8 length:0.531 ctr:0.088
|Article id=a110x1659 topic=t11 source=s56 tag0=w154 tag1=w428 tag2=w2775 tag3=w129 |Metrics age:39.5 length:0.75 ctr:0.0587
|Article id=a110x232 topic=t5 source=s30 tag0=w1 tag1=w241 tag2=w13 tag3=w2 |Metrics age:22.3 length:0.535 ctr:0.054
|Article id=a110x51 topic=t11 source=s1 tag0=w55 tag1=w6 tag2=w231 tag3=w1 |Metrics age:36.3 length:0.405 ctr:0.0126
|Article id=a110x263 topic=t1 source=s2 tag0=w11 tag1=w2 tag2=w0 tag3=w12 |Metrics age:17.1 length:0.522 ctr:0.0723
|Article id=a110x1822 topic=t10 source=s7 tag0=w80 tag1=w10 tag2=w1539 tag3=w773 |Metrics age:24.3 length:0.104 ctr:0.0838
|Article id=a110x475 topic=t8 source=s1 tag0=w0 tag1=w907 tag2=w38 tag3=w73 |Metrics age:3.7 length:0.618 ctr:0.0044
|Article id=a110x933 topic=t7 source=s51 tag0=w4 tag1=w0 tag2=w814 tag3=w33 |Metrics age:18.8 length:0.71 ctr:0.0526
|Article id=a110x1991 topic=t6 source=s5 tag0=w0 tag1=w30 tag2=w135 tag3=w278 |Metrics age:8.3 length:0.349 ctr:0.0088
|Article id=a110x359 topic=t3 source=s11 tag0=w2 tag1=w238 tag2=w97 tag3=w23 |Metrics age:12.6 length:0.469 ctr:0.0751
|Article id=a110x325 topic=t0 source=s12 tag0=w23 tag1=w228 tag2=w35 tag3=w1981 |Metrics age:8.4 length:0.579 ctr:0.0732
|Article id=a110x1442 topic=t2 source=s4 tag0=w21 tag1=w0 tag2=w20 tag3=w0 |Metrics age:1.2 length:0.598 ctr:0.0908
|Article id=a110x855 topic=t7 source=s1 tag0=w1 tag1=w1283 tag2=w51 tag3=w42 |Metrics age:28.3 length:0.464 ctr:0.0077
|Article id=a110x1496 topic=t1 source=s3 tag0=w134 tag1=w6 tag2=w164 tag3=w2466 |Metrics age:36.9 length:0.274 ctr:0.0562
|Article id=a110x1636 topic=t10 source=s44 tag0=w7 tag1=w0 tag2=w852 tag3=w148 |Metrics age:18.5 length:0.325 ctr:0.0946
0:0:0.525 |Article id=a110x720 topic=t11 source=s2 tag0=w67 tag1=w13 tag2=w25 tag3=w48 |Metrics age:29 length:0.471 ctr:0.1004

shared |User segment=g7 country=c24 id=u110x5453 read0=w1058 read1=w329 read2=w4 read3=w46 read4=w2 read5=w1 read6=w82 e0:-1.0549 e1:0.4781 e2:0.374 e3:0.6146 |Visit device=d2 hour=h3 weekday=w0 referrer=r1
|Article id=a110x702 topic=t8 source=s14 tag0=w133 tag1=w54 tag2=w6 tag3=w227 |Metrics age:39.2 length:0.402 ctr:0.0234
|Article id=a110x1578 topic=t1 source=s0 tag0=w178 tag1=w1102 tag2=w97 tag3=w190 |Metrics age:7.3 length:0.311 ctr:0.0351
|Article id=a110x1856 topic=t10 source=s0 tag0=w68 tag1=w502 tag2=w64 tag3=w108 |Metrics age:14 length:0.759 ctr:0.0824
|Article id=a110x751 topic=t5 source=s4 tag0=w3 tag1=w17 tag2=w1037 tag3=w0 |Metrics age:12.6 length:0.669 ctr:0.0141
|Article id=a110x243 topic=t11 source=s4 tag0=w7 tag1=w497 tag2=w71 tag3=w660 |Metrics age:1.3 length:0.999 ctr:0.0308
|Article id=a110x600 topic=t6 source=s7 tag0=w1 tag1=w7 tag2=w666 tag3=w0 |Metrics age:47.3 length:0.23 ctr:0.0358
|Article id=a110x14 topic=t0 source=s0 tag0=w6 tag1=w38 tag2=w34 tag3=w13 |Metrics age:35.1 length:0.42 ctr:0.0511
|Article id=a110x241 topic=t0 source=s35 tag0=w18 tag1=w4 tag2=w1 tag3=w733 |Metrics age:24.1 length:0.385 ctr:0.0189
|Article id=a110x1373 topic=t5 source=s49 tag0=w4 tag1=w6 tag2=w232 tag3=w136 |Metrics age:21.9 length:0.5 ctr:0.0685
|Article id=a110x417 topic=t5 source=s1 tag0=w1 tag1=w1776 tag2=w0 tag3=w51 |Metrics age:46.7 length:0.072 ctr:0.0781
|Article id=a110x565 topic=t5 source=s1 tag0=w1721 tag1=w0 tag2=w1471 tag3=w0 |Metrics age:0.5 length:0.209 ctr:0.0328
|Article id=a110x90 topic=t9 source=s40 tag0=w84 tag1=w106 tag2=w140 tag3=w50 |Metrics age:20.7 length:0.346 ctr:0.0283
|Article id=a110x1081 topic=t3 source=s46 tag0=w0 tag1=w50 tag2=w175 tag3=w1440 |Metrics age:46.6 length:0.645 ctr:0.0652
|Article id=a110x813 topic=t10 source=s1 tag0=w37 tag1=w173 tag2=w3 tag3=w2207 |Metrics age:20.8 length:0.524 ctr:0.0356
|Article id=a110x1482 topic=t5 source=s2 tag0=w1 tag1=w3 tag2=w11 tag3=w307 |Metrics age:1.9 length:0.09 ctr:0.0344
0:0:0.525 |Article id=a110x511 topic=t1 source=s0 tag0=w682 tag1=w67 tag2=w421 tag3=w232 |Metrics age:21 length:0.263 ctr:0.0923
|Article id=a110x1860 topic=t5 source=s2 tag0=w114 tag1=w558 tag2=w869 tag3=w2 |Metrics age:23.4 length:0.558 ctr:0.0668
|Article id=a110x329 topic=t9 source=s3 tag0=w1474 tag1=w86 tag2=w29 tag3=w15 |Metrics age:44.8 length:0.26 ctr:0.0855
|Article id=a110x536 topic=t8 source=s4 tag0=w81 tag1=w6 tag2=w0 tag3=w2165 |Metrics age:36.8 length:0.061 ctr:0.01
|Article id=a110x797 topic=t1 source=s1 tag0=w4 tag1=w3 tag2=w14 tag3=w0 |Metrics age:19.9 length:0.493 ctr:0.0795

shared |User segment=g6 country=c107 id=u110x29 read0=w7 read1=w11 read2=w705 read3=w0 read4=w5 read5=w5 read6=w160 e0:0.9935 e1:0.7259 e2:1.2316 e3:0.5082 |Visit device=d2 hour=h10 weekday=w6 referrer=r9
|Article id=a110x360 topic=t9 source=s41 tag0=w392 tag1=w6 tag2=w1 tag3=w0 |Metrics age:38.6 length:0.239 ctr:0.0473
|Article id=a110x275 topic=t9 source=s42 tag0=w1050 tag1=w0 tag2=w1238 tag3=w20 |Metrics age:18.2 length:0.769 ctr:0.0252
|Article id=a110x542 topic=t0 source=s5 tag0=w1163 tag1=w24 tag2=w396 tag3=w124 |Metrics age:19.6 length:0.511 ctr:0.0154
|Article id=a110x1641 topic=t0 source=s9 tag0=w553 tag1=w1252 tag2=w92 tag3=w1129 |Metrics age:23.6 length:0.628 ctr:0.0658
|Article id=a110x1282 topic=t11 source=s2 tag0=w87 tag1=w53 tag2=w0 tag3=w1053 |Metrics age:22 length:0.721 ctr:0.0546
|Article id=a110x576 topic=t2 source=s2 tag0=w1394 tag1=w6 tag2=w38 tag3=w448 |Metrics age:38.5 length:0.921 ctr:0.0604
|Article id=a110x36 topic=t9 source=s51 tag0=w340 tag1=w92 tag2=w2 tag3=w22 |Metrics age:34.3 length:0.563 ctr:0.0086
|Article id=a110x262 topic=t4 source=s1 tag0=w2 tag1=w171 tag2=w390 tag3=w448 |Metrics age:17.1 length:0.547 ctr:0.0605
|Article id=a110x600 topic=t6 source=s7 tag0=w1 tag1=w7 tag2=w666 tag3=w0 |Metrics age:47.3 length:0.23 ctr:0.0358
|Article id=a110x996 topic=t8 source=s31 tag0=w17 tag1=w0 tag2=w1 tag3=w36 |Metrics age:9.8 length:0.872 ctr:0.0826
|Article id=a110x1237 topic=t5 source=s0 tag0=w124 tag1=w180 tag2=w268 tag3=w2053 |Metrics age:34.2 length:0.18 ctr:0.0633
|Article id=a110x739 topic=t8 source=s9 tag0=w816 tag1=w76 tag2=w429 tag3=w315 |Metrics age:1.1 length:0.218 ctr:0.0497
|Article id=a110x1765 topic=t2 source=s21 tag0=w29 tag1=w41 tag2=w629 tag3=w490 |Metrics age:42.7 length:0.749 ctr:0.0585
0:0:0.025 |Article id=a110x1713 topic=t10 source=s35 tag0=w327 tag1=w789 tag2=w74 tag3=w865 |Metrics age length:0.035 ctr:0.0645
|Article id=a110x1142 topic=t1 source=s8 tag0=w857 tag1=w20 tag2=w514 tag3=w0 |Metrics age:35.9 length:0.8 ctr:0.0353
|Article id=a110x1824 topic=t10 source=s3 tag0=w93 tag1=w5 tag2=w1300 tag3=w1290 |Metrics age:37.3 length:0.01 ctr:0.0715
|Article id=a110x117 topic=t8 source=s8 tag0=w6 tag1=w1 tag2=w2 tag3=w1204 |Metrics age:21.4 length:0.431 ctr:0.0944
|Article id=a110x1380 topic=t11 source=s5 tag0=w5 tag1=w320 tag2=w2114 tag3=w12 |Metrics age:15.3 length:0.958 ctr:0.0641
|Article id=a110x1773 topic=t7 source=s3 tag0=w1543 tag1=w19 tag2=w1133 tag3=w2 |Metrics age:29.2 length:0.564 ctr:0.0834
|Article id=a110x503 topic=t1 source=s47 tag0=w69 tag1=w0 tag2=w7 tag3=w8 |Metrics age:3.6 length:0.518 ctr:0.0329

shared |User segment=g7 country=c0 id=u110x2531 read0=w7 read1=w1054 read2=w293 read3=w230 read4=w16 read5=w570 read6=w13 e0:-0.8429 e1:0.7315 e2:-0.8894 e3:1.243 |Visit device=d1 hour=h8 weekday=w0 referrer=r15
|Article id=a110x1917 topic=t4 source=s7 tag0=w28 tag1=w107 tag2=w0 tag3=w72 |Metrics age:19.4 length:0.918 ctr:0.023
|Article id=a110x1944 topic=t5 source=s37 tag0=w2 tag1=w470 tag2=w489 tag3=w92 |Metrics age:22.1 length:0.08 ctr:0.0382
|Article id=a110x684 topic=t2 source=s5 tag0=w10 tag1=w40 tag2=w267 tag3=w3 |Metrics age:36.2 length:0.702 ctr:0.0993
|Article id=a110x1415 topic=t3 source=s1 tag0=w19 tag1=w3 tag2=w15 tag3=w1140 |Metrics age:25.9 length:0.743 ctr:0.0917
|Article id=a110x1065 topic=t6 source=s1 tag0=w27 tag1=w2122 tag2=w89 tag3=w494 |Metrics age:38.8 length:0.737 ctr:0.0046
|Article id=a110x1480 topic=t7 source=s8 tag0=w2 tag1=w173 tag2=w3 tag3=w295 |Metrics age:20.2 length:0.74 ctr:0.0015
|Article id=a110x542 topic=t0 source=s5 tag0=w1163 tag1=w24 tag2=w396 tag3=w124 |Metrics age:19.6 length:0.511 ctr:0.0154
0:-1:0.525 |Article id=a110x480 topic=t10 source=s3 tag0=w1201 tag1=w446 tag2=w50 tag3=w280 |Metrics age:24.6 length:0.582 ctr:0.1006
|Article id=a110x1886 topic=t1 source=s6 tag0=w3 tag1=w27 tag2=w0 tag3=w2814 |Metrics age:12.2 length:0.039 ctr:0.0541
|Article id=a110x1112 topic=t5 source=s0 tag0=w341 tag1=w82 tag2=w256 tag3=w1152 |Metrics age:12 length:0.652 ctr:0.0639
|Article id=a110x288 topic=t2 source=s10 tag0=w1429 tag1=w129 tag2=w687 tag3=w227 |Metrics age:38.8 length:0.158 ctr:0.0699
|Article id=a110x237 topic=t8 source=s1 tag0=w51 tag1=w2126 tag2=w74 tag3=w433 |Metrics age:16.7 length:0.936 ctr:0.0398
|Article id=a110x30 topic=t6 source=s3 tag0=w22 tag1=w8 tag2=w2990 tag3=w30 |Metrics age:7.7 length:0.755 ctr:0.0438
|Article id=a110x1202 topic=t10 source=s10 tag0=w542 tag1=w203 tag2=w5 tag3=w304 |Metrics age:47 length:0.064 ctr:0.0544
|Article id=a110x1301 topic=t11 source=s4 tag0=w118 tag1=w2949 tag2=w0 tag3=w58 |Metrics age:1.3 length:0.621 ctr:0.0821
|Article id=a110x635 topic=t3 source=s1 tag0=w171 tag1=w418 tag2=w55 tag3=w193 |Metrics age:36.7 length:0.776 ctr:0.0471
|Article id=a110x325 topic=t0 source=s12 tag0=w23 tag1=w228 tag2=w35 tag3=w1981 |Metrics age:8.4 length:0.579 ctr:0.0732
|Article id=a110x127 topic=t6 source=s9 tag0=w270 tag1=w2324 tag2=w2597 tag3=w1 |Metrics age:32.7 length:0.829 ctr:0.095
|Article id=a110x436 topic=t11 source=s0 tag0=w2 tag1=w1618 tag2=w367 tag3=w1 |Metrics age:37.8 length:1.003 ctr:0.0235
|Article id=a110x1710 topic=t0 source=s5 tag0=w10 tag1=w8 tag2=w32 tag3=w2401 |Metrics age:43.3 length:0.238 ctr:0.016

shared |User segment=g2 country=c25 id=u110x3802 read0=w22 read1=w197 read2=w551 read3=w128 read4=w1 read5=w935 read6=w540 e0:1.4165 e1:-2.2018 e2:0.089 e3:-1.1686 |Visit device=d1 hour=h9 weekday=w6 referrer=r16
|Article id=a110x953 topic=t6 source=s0 tag0=w20 tag1=w2798 tag2=w1933 tag3=w10 |Metrics age:5.1 length:0.43 ctr:0.0223
|Article id=a110x1034 topic=t9 source=s19 tag0=w11 tag1=w41 tag2=w202 tag3=w2 |Metrics age:14.7 length:0.65 ctr:0.0492
|Article id=a110x995 topic=t5 source=s16 tag0=w20 tag1=w12 tag2=w1 tag3=w105 |Metrics age:13.9 length:0.907 ctr:0.0813
|Article id=a110x815 topic=t8 source=s6 tag0=w1 tag1=w2207 tag2=w1 tag3=w97 |Metrics age:8.3 length:0.637 ctr:0.0735
|Article id=a110x1936 topic=t4 source=s8 tag0=w7 tag1=w2741 tag2=w31 tag3=w67 |Metrics age:39.2 length:0.396 ctr:0.0122
|Article id=a110x112 topic=t8 source=s2 tag0=w1 tag1=w2 tag2=w58 tag3=w271 |Metrics age:8.5 length:0.287 ctr:0.0493
|Article id=a110x1280 topic=t11 source=s10 tag0=w92 tag1=w585 tag2=w11 tag3=w28 |Metrics age:26.6 length:0.828 ctr:0.0772
|Article id=a110x488 topic=t9 source=s16 tag0=w3 tag1=w377 tag2=w2 tag3=w11 |Metrics age:13.3 length:0.428 ctr:0.0779
|Article id=a110x747 topic=t9 source=s19 tag0=w1285 tag1=w17 tag2=w92 tag3=w29 |Metrics age:1.1 length:0.42 ctr:0.0988
|Article id=a110x1458 topic=t2 source=s0 tag0=w271 tag1=w273 tag2=w215 tag3=w9 |Metrics age:31.4 length:0.073 ctr:0.0116
|Article id=a110x687 topic=t3 source=s54 tag0=w331 tag1=w347 tag2=w35 tag3=w634 |Metrics age:27.7 length:0.442 ctr:0.001
|Article id=a110x1373 topic=t5 source=s49 tag0=w4 tag1=w6 tag2=w232 tag3=w136 |Metrics age:21.9 length:0.5 ctr:0.0685
|Article id=a110x1800 topic=t4 source=s1 tag0=w227 tag1=w6 tag2=w116 tag3=w1518 |Metrics age:15.9 length:1.007 ctr:0.059
|Article id=a110x1086 topic=t9 source=s0 tag0=w0 tag1=w2144 tag2=w6 tag3=w4 |Metrics age:37.1 length:0.617 ctr:0.0616
|Article id=a110x607 topic=t7 source=s6 tag0=w80 tag1=w558 tag2=w119 tag3=w459 |Metrics age:34.9 length:0.715 ctr:0.0706
|Article id=a110x1691 topic=t5 source=s35 tag0=w10 tag1=w22 tag2=w0 tag3=w283 |Metrics age:24.1 length:0.68 ctr:0.0756
|Article id=a110x1988 topic=t11 source=s4 tag0=w2187 tag1=w0 tag2=w295 tag3=w139 |Metrics age:46.3 length:0.731 ctr:0.0741
|Article id=a110x1871 topic=t11 source=s1 tag0=w446 tag1=w41 tag2=w683 tag3=w79 |Metrics age:15.9 length:0.143 ctr:0.0942
|Article id=a110x520 topic=t8 source=s1 tag0=w51 tag1=w24 tag2=w755 tag3=w0 |Metrics age:46.6 length:1.006 ctr:0.0106
0:0:0.025 |Article id=a110x1792 topic=t11 source=s52 tag0=w362 tag1=w1561 tag2=w22 tag3=w298 |Metrics age:37 length:0.995 ctr:0.0668

shared |User segment=g2 country=c0 id=u110x140 read0=w1 read1=w1416 read2=w3 read3=w18 read4=w0 read5=w50 read6=w7 e0:0.8389 e1:-1.3598 e2:1.3903 e3:-0.9582 |Visit device=d0 hour=h9 weekday=w5 referrer=r3
|Article id=a110x1586 topic=t9 source=s8 tag0=w2363 tag1=w1 tag2=w36 tag3=w34 |Metrics age:4.3 length:0.118 ctr:0.0789
|Article id=a110x347 topic=t4 source=s41 tag0=w885 tag1=w381 tag2=w12 tag3=w27 |Metrics age:37.4 length:0.774 ctr:0.0992
|Article id=a110x393 topic=t10 source=s9 tag0=w2 tag1=w1570 tag2=w1241 tag3=w114 |Metrics age:28 length:0.211 ctr:0.0955
|Article id=a110x463 topic=t1 source=s1 tag0=w72 tag1=w197 tag2=w7 tag3=w0 |Metrics age:7.8 length:0.909 ctr:0.0226
|Article id=a110x656 topic=t9 source=s0 tag0=w1441 tag1=w12 tag2=w15 tag3=w2680 |Metrics age:41.1 length:0.689 ctr:0.0124
|Article id=a110x671 topic=t3 source=s1 tag0=w0 tag1=w1 tag2=w87 tag3=w146 |Metrics age:12.2 length:0.788 ctr:0.0831
|Article id=a110x1249 topic=t4 source=s0 tag0=w2 tag1=w7 tag2=w8 tag3=w1 |Metrics age:23.5 length:0.27 ctr:0.024
|Article id=a110x1437 topic=t6 source=s41 tag0=w48 tag1=w6 tag2=w1 tag3=w134 |Metrics age:47.9 length:0.132 ctr:0.0578
|Article id=a110x1848 topic=t1 source=s2 tag0=w481 tag1=w2722 tag2=w369 tag3=w1 |Metrics age:25.9 length:0.708 ctr:0.0141
|Article id=a110x785 topic=t0 source=s6 tag0=w45 tag1=w9 tag2=w10 tag3=w1 |Metrics age:35.2 length:0.949 ctr:0.0735
|Article id=a110x1620 topic=t1 source=s0 tag0=w27 tag1=w9 tag2=w258 tag3=w284 |Metrics age:38.8 length:0.369 ctr:0.0712
|Article id=a110x386 topic=t9 source=s0 tag0=w395 tag1=w4 tag2=w26 tag3=w6 |Metrics age:14.4 length:0.508 ctr:0.0223
0:-1:0.025 |Article id=a110x1760 topic=t8 source=s1 tag0=w48 tag1=w11 tag2=w81 tag3=w1147 |Metrics age:18.3 length:0.307 ctr:0.019
|Article id=a110x749 topic=t10 source=s14 tag0=w0 tag1=w53 tag2=w0 tag3=w17 |Metrics age:14.3 length:0.337 ctr:0.0231
|Article id=a110x570 topic=t4 source=s4 tag0=w88 tag1=w72 tag2=w0 tag3=w49 |Metrics age:43 length:0.828 ctr:0.0245
|Article id=a110x804 topic=t5 source=s11 tag0=w2 tag1=w102 tag2=w80 tag3=w4 |Metrics age:7.5 length:0.098 ctr:0.0326
|Article id=a110x399 topic=t7 source=s15 tag0=w546 tag1=w1492 tag2=w178 tag3=w54 |Metrics age:44.8 length:0.38 ctr:0.0996
|Article id=a110x754 topic=t8 source=s5 tag0=w2248 tag1=w544 tag2=w135 tag3=w2 |Metrics age:36.2 length:0.781 ctr:0.0699
|Article id=a110x1090 topic=t9 source=s2 tag0=w0 tag1=w311 tag2=w127 tag3=w1621 |Metrics age:40.5 length:0.589 ctr:0.0905
|Article id=a110x1450 topic=t1 source=s1 tag0=w1545 tag1=w164 tag2=w14 tag3=w1056 |Metrics age:15.8 length:0.635 ctr:0.0148

shared |User segment=g7 country=c22 id=u110x5 read0=w0 read1=w25 read2=w0 read3=w4 read4=w2 read5=w110 read6=w116 e0:1.3338 e1:0.8593 e2:-0.9 e3:-0.1855 |Visit device=d1 hour=h18 weekday=w6 referrer=r9
|Article id=a110x698 topic=t10 source=s10 tag0=w31 tag1=w744 tag2=w2821 tag3=w563 |Metrics age:38.8 length:0.409 ctr:0.005
|Article id=a110x1807 topic=t7 source=s18 tag0=w1 tag1=w5 tag2=w0 tag3=w0 |Metrics age:45.4 length:0.072 ctr:0.0962
|Article id=a110x1848 topic=t1 source=s2 tag0=w481 tag1=w2722 tag2=w369 tag3=w1 |Metrics age:25.9 length:0.708 ctr:0.0141
|Article id=a110x1573 topic=t11 source=s0 tag0=w14 tag1=w100 tag2=w4 tag3=w42 |Metrics age:19.4 length:0.166 ctr:0.0975
|Article id=a110x1601 topic=t9 source=s36 tag0=w3 tag1=w1 tag2=w1 tag3=w9 |Metrics age:48.1 length:0.052 ctr:0.0767
|Article id=a110x928 topic=t3 source=s28 tag0=w0 tag1=w4 tag2=w11 tag3=w790 |Metrics age:19.2 length:0.985 ctr:0.0267
|Article id=a110x1333 topic=t11 source=s2 tag0=w1 tag1=w12 tag2=w9 tag3=w0 |Metrics age:21.1 length:0.07 ctr:0.0346
|Article id=a110x517 topic=t6 source=s23 tag0=w0 tag1=w3 tag2=w1089 tag3=w195 |Metrics age:5 length:0.109 ctr:0.0892
|Article id=a110x492 topic=t2 source=s9 tag0=w558 tag1=w1 tag2=w2 tag3=w244 |Metrics age:44.1 length:0.34 ctr:0.0587
|Article id=a110x171 topic=t9 source=s29 tag0=w178 tag1=w8 tag2=w1 tag3=w336 |Metrics age:17.5 length:0.977 ctr:0.0851
|Article id=a110x510 topic=t1 source=s11 tag0=w3 tag1=w176 tag2=w3 tag3=w0 |Metrics age:46.2 length:0.29 ctr:0.0796
|Article id=a110x1960 topic=t9 source=s31 tag0=w18 tag1=w69 tag2=w1176 tag3=w3 |Metrics age:4.8 length:0.284 ctr:0.0634
0:-1:0.025 |Article id=a110x1038 topic=t7 source=s0 tag0=w1 tag1=w201 tag2=w539 tag3=w35 |Metrics age:27.7 length:0.502 ctr:0.0835
|Article id=a110x1685 topic=t8 source=s1 tag0=w2770 tag1=w50 tag2=w1 tag3=w2 |Metrics age:24.4 length:0.18 ctr:0.0832
|Article id=a110x208 topic=t5 source=s1 tag0=w139 tag1=w2 tag2=w21 tag3=w57 |Metrics age:13.1 length:0.947 ctr:0.0513
|Article id=a110x1110 topic=t9 source=s49 tag0=w1 tag1=w9 tag2=w0 tag3=w19 |Metrics age:22.5 length:0.865 ctr:0.096
|Article id=a110x920 topic=t9 source=s0 tag0=w65 tag1=w756 tag2=w2014 tag3=w3 |Metrics age:35.3 length:0.091 ctr:0.0133
|Article id=a110x919 topic=t1 source=s0 tag0=w26 tag1=w1447 tag2=w0 tag3=w2 |Metrics age:34.5 length:0.033 ctr:0.0907
|Article id=a110x1737 topic=t6 source=s2 tag0=w2 tag1=w221 tag2=w14 tag3=w88 |Metrics age:19.2 length:0.867 ctr:0.0857
|Article id=a110x469 topic=t2 source=s54 tag0=w161 tag1=w292 tag2=w1305 tag3=w419 |Metrics age:12.1 length:1.008 ctr:0.0681

shared |User segment=g7 country=c84 id=u110x0 read0=w58 read1=w562 read2=w10 read3=w2 read4=w3 read5=w48 read6=w1 e0:0.6928 e1:0.2598 e2:-0.0466 e3:0.5173 |Visit device=d1 hour=h1 weekday=w4 referrer=r18
|Article id=a110x1762 topic=t1 source=s34 tag0=w379 tag1=w0 tag2=w209 tag3=w97 |Metrics age:31.9 length:0.981 ctr:0.083
|Article id=a110x1082 topic=t9 source=s1 tag0=w778 tag1=w54 tag2=w1171 tag3=w85 |Metrics age:42.5 length:0.463 ctr:0.0408
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329
|Article id=a110x917 topic=t10 source=s4 tag0=w2159 tag1=w1 tag2=w60 tag3=w0 |Metrics age:20.3 length:0.561 ctr:0.0591
|Article id=a110x1773 topic=t7 source=s3 tag0=w1543 tag1=w19 tag2=w1133 tag3=w2 |Metrics age:29.2 length:0.564 ctr:0.0834
|Article id=a110x707 topic=t3 source=s3 tag0=w0 tag1=w2 tag2=w1806 tag3=w183 |Metrics age:28.5 length:0.3 ctr:0.0879
|Article id=a110x1693 topic=t5 source=s17 tag0=w82 tag1=w1824 tag2=w19 tag3=w1474 |Metrics age:34.9 length:0.616 ctr:0.0225
|Article id=a110x587 topic=t10 source=s54 tag0=w0 tag1=w20 tag2=w547 tag3=w226 |Metrics age:38.7 length:0.47 ctr:0.0588
|Article id=a110x1042 topic=t10 source=s6 tag0=w48 tag1=w260 tag2=w6 tag3=w1877 |Metrics age:32.6 length:0.224 ctr:0.0578
|Article id=a110x932 topic=t2 source=s0 tag0=w85 tag1=w0 tag2=w14 tag3=w153 |Metrics age:38 length:0.393 ctr:0.0275
0:0:0.525 |Article id=a110x1746 topic=t7 source=s33 tag0=w1 tag1=w1204 tag2=w1741 tag3=w238 |Metrics age:39.8 length:0.222 ctr:0.1004
|Article id=a110x357 topic=t7 source=s9 tag0=w1044 tag1=w9 tag2=w24 tag3=w711 |Metrics age:0.9 length:0.028 ctr:0.0436
|Article id=a110x448 topic=t8 source=s33 tag0=w2 tag1=w1483 tag2=w1752 tag3=w3 |Metrics age:16.6 length:0.717 ctr:0.0211
|Article id=a110x1841 topic=t2 source=s2 tag0=w5 tag1=w2244 tag2=w432 tag3=w584 |Metrics age:8.2 length:0.477 ctr:0.0194
|Article id=a110x602 topic=t5 source=s0 tag0=w5 tag1=w171 tag2=w343 tag3=w72 |Metrics age:43.2 length:0.834 ctr:0.0732
|Article id=a110x1573 topic=t11 source=s0 tag0=w14 tag1=w100 tag2=w4 tag3=w42 |Metrics age:19.4 length:0.166 ctr:0.0975
|Article id=a110x1178 topic=t0 source=s2 tag0=w0 tag1=w4 tag2=w4 tag3=w23 |Metrics age:35.9 length:0.352 ctr:0.0544
|Article id=a110x1286 topic=t8 source=s4 tag0=w136 tag1=w262 tag2=w30 tag3=w0 |Metrics age:3.3 length:0.447 ctr:0.0568
|Article id=a110x1705 topic=t7 source=s0 tag0=w529 tag1=w3 tag2=w6 tag3=w42 |Metrics age:38.7 length:0.059 ctr:0.0138
|Article id=a110x1554 topic=t1 source=s26 tag0=w35 tag1=w4 tag2=w5 tag3=w1 |Metrics age:1.5 length:0.484 ctr:0.0528

shared |User segment=g5 country=c11 id=u110x13 read0=w178 read1=w53 read2=w435 read3=w166 read4=w153 read5=w1 read6=w0 e0:1.5482 e1:-0.6867 e2:-0.0166 e3:-0.5093 |Visit device=d0 hour=h2 weekday=w4 referrer=r12
|Article id=a110x1770 topic=t1 source=s0 tag0=w1592 tag1=w7 tag2=w793 tag3=w179 |Metrics age:10.1 length:0.988 ctr:0.026
|Article id=a110x1068 topic=t5 source=s3 tag0=w165 tag1=w2412 tag2=w80 tag3=w53 |Metrics age:7.7 length:0.914 ctr:0.0902
|Article id=a110x1386 topic=t11 source=s5 tag0=w603 tag1=w7 tag2=w1 tag3=w157 |Metrics age:46.1 length:0.095 ctr:0.0545
|Article id=a110x1242 topic=t10 source=s51 tag0=w26 tag1=w67 tag2=w1 tag3=w1002 |Metrics age:36.4 length:0.707 ctr:0.0615
|Article id=a110x403 topic=t1 source=s12 tag0=w10 tag1=w112 tag2=w2558 tag3=w42 |Metrics age:22.5 length:0.784 ctr:0.002
|Article id=a110x704 topic=t5 source=s3 tag0=w78 tag1=w39 tag2=w33 tag3=w0 |Metrics age:41.9 length:0.357 ctr:0.0925
|Article id=a110x1900 topic=t11 source=s0 tag0=w138 tag1=w5 tag2=w10 tag3=w9 |Metrics age:23.4 length:0.327 ctr:0.0463
|Article id=a110x1543 topic=t6 source=s0 tag0=w90 tag1=w1136 tag2=w483 tag3=w103 |Metrics age:31.4 length:0.828 ctr:0.0065
|Article id=a110x1152 topic=t6 source=s55 tag0=w1 tag1=w37 tag2=w244 tag3=w788 |Metrics age:35.8 length:0.437 ctr:0.0565
|Article id=a110x1943 topic=t5 source=s0 tag0=w0 tag1=w29 tag2=w1731 tag3=w8 |Metrics age:15.4 length:0.708 ctr:0.035
0:0:0.525 |Article id=a110x486 topic=t0 source=s0 tag0=w43 tag1=w95 tag2=w186 tag3=w39 |Metrics age:45.8 length:1.006 ctr:0.0975
|Article id=a110x588 topic=t5 source=s2 tag0=w110 tag1=w42 tag2=w1898 tag3=w1 |Metrics age:38.7 length:0.972 ctr:0.0599
|Article id=a110x208 topic=t5 source=s1 tag0=w139 tag1=w2 tag2=w21 tag3=w57 |Metrics age:13.1 length:0.947 ctr:0.0513
|Article id=a110x1961 topic=t0 source=s13 tag0=w53 tag1=w45 tag2=w0 tag3=w14 |Metrics age:28.3 length:0.817 ctr:0.0336
|Article id=a110x1867 topic=t10 source=s17 tag0=w4 tag1=w14 tag2=w274 tag3=w298 |Metrics age:27 length:0.146 ctr:0.0519
|Article id=a110x693 topic=t8 source=s30 tag0=w881 tag1=w36 tag2=w22 tag3=w164 |Metrics age:1.5 length:0.562 ctr:0.0851
|Article id=a110x625 topic=t6 source=s52 tag0=w2279 tag1=w1411 tag2=w700 tag3=w1002 |Metrics age:29.9 length:0.302 ctr:0.0681
|Article id=a110x1774 topic=t4 source=s1 tag0=w1 tag1=w26 tag2=w4 tag3=w66 |Metrics age:11.9 length:0.221 ctr:0.0434
|Article id=a110x182 topic=t4 source=s0 tag0=w311 tag1=w0 tag2=w24 tag3=w250 |Metrics age:25.4 length:0.197 ctr:0.0501
|Article id=a110x1188 topic=t10 source=s9 tag0=w24 tag1=w474 tag2=w26 tag3=w24 |Metrics age:7.4 length:0.143 ctr:0.0023

shared |User segment=g2 country=c12 id=u110x24 read0=w829 read1=w23 read2=w64 read3=w7 read4=w493 read5=w150 read6=w127 e0:0.2897 e1:0.8256 e2:0.2341 e3:0.0901 |Visit device=d0 hour=h12 weekday=w6 referrer=r19
|Article id=a110x242 topic=t6 source=s1 tag0=w2263 tag1=w1 tag2=w1363 tag3=w0 |Metrics age:37.6 length:0.369 ctr:0.0414
|Article id=a110x933 topic=t7 source=s51 tag0=w4 tag1=w0 tag2=w814 tag3=w33 |Metrics age:18.8 length:0.71 ctr:0.0526
|Article id=a110x462 topic=t3 source=s34 tag0=w501 tag1=w1 tag2=w0 tag3=w553 |Metrics age:19.8 length:0.543 ctr:0.0361
|Article id=a110x212 topic=t8 source=s32 tag0=w12 tag1=w0 tag2=w28 tag3=w1601 |Metrics age:7.9 length:0.561 ctr:0.0894
|Article id=a110x1475 topic=t0 source=s2 tag0=w58 tag1=w0 tag2=w698 tag3=w295 |Metrics age:47.9 length:0.24 ctr:0.0451
|Article id=a110x1433 topic=t6 source=s45 tag0=w1 tag1=w2903 tag2=w2021 tag3=w1 |Metrics age:29.8 length:0.156 ctr:0.0155
|Article id=a110x282 topic=t7 source=s16 tag0=w0 tag1=w0 tag2=w6 tag3=w5 |Metrics age:43.1 length:0.87 ctr:0.0139
|Article id=a110x992 topic=t3 source=s2 tag0=w126 tag1=w509 tag2=w0 tag3=w9 |Metrics age:1.4 length:0.171 ctr:0.0046
0:0:0.025 |Article id=a110x532 topic=t9 source=s0 tag0=w1380 tag1=w65 tag2=w1084 tag3=w20 |Metrics age:7.4 length:0.217 ctr:0.0408
|Article id=a110x548 topic=t9 source=s14 tag0=w38 tag1=w17 tag2=w7 tag3=w24 |Metrics age:6.8 length:0.117 ctr:0.0577
|Article id=a110x1352 topic=t8 source=s10 tag0=w30 tag1=w1 tag2=w157 tag3=w1066 |Metrics age:20.4 length:0.887 ctr:0.0461
|Article id=a110x1637 topic=t2 source=s16 tag0=w43 tag1=w12 tag2=w83 tag3=w11 |Metrics age:3.4 length:0.868 ctr:0.0572
|Article id=a110x1256 topic=t4 source=s4 tag0=w51 tag1=w0 tag2=w1 tag3=w117 |Metrics age:33.4 length:0.211 ctr:0.0399
|Article id=a110x823 topic=t6 source=s0 tag0=w1 tag1=w19 tag2=w522 tag3=w1463 |Metrics age:11.3 length:1.009 ctr:0.071
|Article id=a110x1514 topic=t8 source=s44 tag0=w81 tag1=w21 tag2=w112 tag3=w46 |Metrics age:36.6 length:0.964 ctr:0.086
|Article id=a110x430 topic=t11 source=s52 tag0=w2 tag1=w5 tag2=w67 tag3=w0 |Metrics age:28 length:0.215 ctr:0.0653
|Article id=a110x1574 topic=t3 source=s33 tag0=w629 tag1=w163 tag2=w646 tag3=w2 |Metrics age:0.9 length:0.625 ctr:0.0648
|Article id=a110x1263 topic=t10 source=s0 tag0=w6 tag1=w161 tag2=w1044 tag3=w10 |Metrics age:23.4 length ctr:0.0478
|Article id=a110x761 topic=t4 source=s51 tag0=w32 tag1=w78 tag2=w1183 tag3=w3 |Metrics age:32.6 length:0.835 ctr:0.052
|Article id=a110x1224 topic=t5 source=s0 tag0=w1 tag1=w24 tag2=w5 tag3=w20 |Metrics age:1.5 length:0.549 ctr:0.0478

shared |User segment=g1 country=c8 id=u110x3 read0=w10 read1=w5 read2=w1188 read3=w173 read4=w325 read5=w0 read6=w1766 e0:-0.5745 e1:0.4286 e2:-2.3005 e3:-0.684 |Visit device=d1 hour=h11 weekday=w5 referrer=r15
|Article id=a110x1006 topic=t4 source=s16 tag0=w0 tag1=w79 tag2=w622 tag3=w2047 |Metrics age:21.4 length:0.472 ctr:0.0013
|Article id=a110x87 topic=t8 source=s1 tag0=w1 tag1=w2435 tag2=w151 tag3=w131 |Metrics age:35.3 length:0.088 ctr:0.0872
0:0:0.025 |Article id=a110x1669 topic=t4 source=s53 tag0=w23 tag1=w5 tag2=w1139 tag3=w68 |Metrics age:29.5 length:0.112 ctr:0.0267
|Article id=a110x1543 topic=t6 source=s0 tag0=w90 tag1=w1136 tag2=w483 tag3=w103 |Metrics age:31.4 length:0.828 ctr:0.0065
|Article id=a110x1309 topic=t2 source=s38 tag0=w1367 tag1=w10 tag2=w10 tag3=w0 |Metrics age:32.9 length:0.948 ctr:0.0464
|Article id=a110x478 topic=t5 source=s1 tag0=w9 tag1=w965 tag2=w62 tag3=w0 |Metrics age:46.8 length:0.424 ctr:0.0356
|Article id=a110x304 topic=t11 source=s25 tag0=w8 tag1=w226 tag2=w18 tag3=w45 |Metrics age:26.6 length:0.413 ctr:0.0956
|Article id=a110x1254 topic=t2 source=s22 tag0=w493 tag1=w5 tag2=w1 tag3=w19 |Metrics age:4.4 length:0.118 ctr:0.0412
|Article id=a110x1779 topic=t7 source=s9 tag0=w0 tag1=w1 tag2=w293 tag3=w0 |Metrics age:44.4 length:0.742 ctr:0.0412
|Article id=a110x1909 topic=t5 source=s11 tag0=w31 tag1=w9 tag2=w1659 tag3=w5 |Metrics age:41.6 length:0.995 ctr:0.0081
|Article id=a110x207 topic=t2 source=s0 tag0=w0 tag1=w2 tag2=w87 tag3=w1 |Metrics age:20.2 length:0.036 ctr:0.0817
|Article id=a110x1611 topic=t2 source=s54 tag0=w1971 tag1=w62 tag2=w1850 tag3=w748 |Metrics age:23.5 length:0.137 ctr:0.0525
|Article id=a110x697 topic=t8 source=s0 tag0=w696 tag1=w0 tag2=w150 tag3=w19 |Metrics age:4.7 length:0.094 ctr:0.0934
|Article id=a110x1346 topic=t1 source=s1 tag0=w19 tag1=w467 tag2=w4 tag3=w488 |Metrics age:24.6 length:0.599 ctr:0.0516
|Article id=a110x987 topic=t9 source=s8 tag0=w2 tag1=w7 tag2=w11 tag3=w193 |Metrics age:9.3 length:0.663 ctr:0.0727
|Article id=a110x437 topic=t3 source=s4 tag0=w1 tag1=w0 tag2=w42 tag3=w0 |Metrics age:26 length:0.204 ctr:0.0022
|Article id=a110x197 topic=t0 source=s1 tag0=w2 tag1=w3 tag2=w9 tag3=w2196 |Metrics age:34.4 length:0.078 ctr:0.0781
|Article id=a110x955 topic=t11 source=s0 tag0=w1 tag1=w152 tag2=w2619 tag3=w1232 |Metrics age:5 length:0.332 ctr:0.1005
|Article id=a110x1640 topic=t6 source=s1 tag0=w0 tag1=w1203 tag2=w926 tag3=w1487 |Metrics age:28.2 length:0.478 ctr:0.0661
|Article id=a110x32 topic=t10 source=s1 tag0=w8 tag1=w2 tag2=w107 tag3=w6 |Metrics age:0.2 length:0.608 ctr:0.0111

shared |User segment=g7 country=c58 id=u110x1635 read0=w646 read1=w413 read2=w2 read3=w401 read4=w2 read5=w1 read6=w0 e0:-1.0449 e1:0.7604 e2:2.1508 e3:-0.6392 |Visit device=d1 hour=h4 weekday=w0 referrer=r17
|Article id=a110x449 topic=t3 source=s3 tag0=w2785 tag1=w0 tag2=w120 tag3=w2 |Metrics age:33.6 length:0.015 ctr:0.0579
|Article id=a110x1413 topic=t10 source=s3 tag0=w19 tag1=w24 tag2=w1989 tag3=w120 |Metrics age:42.7 length:0.616 ctr:0.0533
|Article id=a110x1419 topic=t6 source=s1 tag0=w11 tag1=w20 tag2=w3 tag3=w16 |Metrics age:21.7 length:0.675 ctr:0.0401
|Article id=a110x1571 topic=t2 source=s23 tag0=w4 tag1=w13 tag2=w0 tag3=w2191 |Metrics age:40.3 length:0.274 ctr:0.0039
|Article id=a110x978 topic=t8 source=s22 tag0=w31 tag1=w4 tag2=w26 tag3=w305 |Metrics age:23.8 length:0.858 ctr:0.0802
|Article id=a110x308 topic=t6 source=s31 tag0=w26 tag1=w41 tag2=w124 tag3=w227 |Metrics age:12.7 length:0.42 ctr:0.0292
|Article id=a110x798 topic=t3 source=s4 tag0=w118 tag1=w2973 tag2=w1 tag3=w12 |Metrics age:8.7 length:0.503 ctr:0.0659
|Article id=a110x160 topic=t5 source=s0 tag0=w257 tag1=w24 tag2=w0 tag3=w3 |Metrics age:15.4 length:0.915 ctr:0.0247
|Article id=a110x1240 topic=t0 source=s0 tag0=w2 tag1=w43 tag2=w123 tag3=w0 |Metrics age:41 length:0.238 ctr:0.0716
|Article id=a110x378 topic=t10 source=s8 tag0=w0 tag1=w649 tag2=w2170 tag3=w725 |Metrics age:7.5 length:0.726 ctr:0.0251
|Article id=a110x1360 topic=t4 source=s3 tag0=w0 tag1=w15 tag2=w4 tag3=w24 |Metrics age:12.3 length:0.72 ctr:0.0255
|Article id=a110x1050 topic=t2 source=s1 tag0=w1 tag1=w102 tag2=w37 tag3=w7 |Metrics age:27.4 length:0.261 ctr:0.0656
0:0:0.525 |Article id=a110x468 topic=t3 source=s2 tag0=w920 tag1=w51 tag2=w4 tag3=w1452 |Metrics age:9.5 length:0.913 ctr:0.0898
|Article id=a110x799 topic=t5 source=s0 tag0=w5 tag1=w486 tag2=w2588 tag3=w3 |Metrics age:21.9 length:0.636 ctr:0.007
|Article id=a110x376 topic=t6 source=s5 tag0=w33 tag1=w35 tag2=w522 tag3=w750 |Metrics age:46.9 length:0.528 ctr:0.0511
|Article id=a110x104 topic=t9 source=s0 tag0=w756 tag1=w4 tag2=w2636 tag3=w1 |Metrics age:32.3 length:0.147 ctr:0.0698
|Article id=a110x624 topic=t6 source=s15 tag0=w0 tag1=w0 tag2=w30 tag3=w667 |Metrics age:33.9 length:0.21 ctr:0.0373
|Article id=a110x114 topic=t4 source=s39 tag0=w30 tag1=w4 tag2=w1 tag3=w4 |Metrics age:24.1 length:0.955 ctr:0.0038
|Article id=a110x1425 topic=t2 source=s0 tag0=w11 tag1=w0 tag2=w367 tag3=w25 |Metrics age:3.6 length:0.957 ctr:0.0035
|Article id=a110x663 topic=t11 source=s54 tag0=w25 tag1=w29 tag2=w6 tag3=w31 |Metrics age:40.5 length:0.623 ctr:0.009

shared |User segment=g1 country=c25 id=u110x7 read0=w4 read1=w26 read2=w5 read3=w14 read4=w10 read5=w189 read6=w197 e0:-0.7509 e1:-1.9568 e2:-1.8225 e3:1.2532 |Visit device=d0 hour=h3 weekday=w6 referrer=r16
|Article id=a110x1845 topic=t8 source=s16 tag0=w339 tag1=w5 tag2=w551 tag3=w175 |Metrics age:43.6 length:0.174 ctr:0.0621
|Article id=a110x344 topic=t0 source=s1 tag0=w189 tag1=w4 tag2=w1027 tag3=w2 |Metrics age:6.3 length:0.428 ctr:0.0469
|Article id=a110x1474 topic=t1 source=s22 tag0=w1804 tag1=w166 tag2=w4 tag3=w81 |Metrics age:19 length:0.288 ctr:0.0366
|Article id=a110x1339 topic=t5 source=s29 tag0=w161 tag1=w97 tag2=w0 tag3=w30 |Metrics age:4.1 length:0.114 ctr:0.072
|Article id=a110x775 topic=t1 source=s2 tag0=w1191 tag1=w481 tag2=w2227 tag3=w0 |Metrics age:25.6 length:0.311 ctr:0.0145
|Article id=a110x1281 topic=t8 source=s10 tag0=w22 tag1=w2 tag2=w2 tag3=w14 |Metrics age:33 length:0.984 ctr:0.048
|Article id=a110x1707 topic=t7 source=s18 tag0=w20 tag1=w8 tag2=w306 tag3=w3 |Metrics age:38.6 length:0.115 ctr:0.0697
|Article id=a110x1946 topic=t2 source=s0 tag0=w64 tag1=w1341 tag2=w957 tag3=w1272 |Metrics age:39.4 length:0.112 ctr:0.0273
|Article id=a110x1522 topic=t7 source=s0 tag0=w312 tag1=w3 tag2=w38 tag3=w6 |Metrics age:7.4 length:0.49 ctr:0.0932
|Article id=a110x1112 topic=t5 source=s0 tag0=w341 tag1=w82 tag2=w256 tag3=w1152 |Metrics age:12 length:0.652 ctr:0.0639
|Article id=a110x1889 topic=t9 source=s0 tag0=w1303 tag1=w7 tag2=w1 tag3=w350 |Metrics age:17.4 length:0.284 ctr:0.0944
0:0:0.525 |Article id=a110x1383 topic=t4 source=s1 tag0=w50 tag1=w347 tag2=w1 tag3=w1 |Metrics age:27.1 length:0.909 ctr:0.0996
|Article id=a110x160 topic=t5 source=s0 tag0=w257 tag1=w24 tag2=w0 tag3=w3 |Metrics age:15.4 length:0.915 ctr:0.0247
|Article id=a110x1552 topic=t8 source=s10 tag0=w2 tag1=w87 tag2=w6 tag3=w1 |Metrics age:15.7 length:0.343 ctr:0.0444
|Article id=a110x217 topic=t8 source=s5 tag0=w0 tag1=w6 tag2=w14 tag3=w29 |Metrics age:32.4 length:0.026 ctr:0.0377
|Article id=a110x819 topic=t1 source=s20 tag0=w1274 tag1=w18 tag2=w0 tag3=w44 |Metrics age:7.3 length:0.451 ctr:0.0362
|Article id=a110x1711 topic=t9 source=s39 tag0=w0 tag1=w462 tag2=w48 tag3=w23 |Metrics age:7.2 length:0.904 ctr:0.0853
|Article id=a110x56 topic=t8 source=s19 tag0=w7 tag1=w79 tag2=w82 tag3=w85 |Metrics age:13 length:0.41 ctr:0.0572
|Article id=a110x1622 topic=t11 source=s12 tag0=w846 tag1=w11 tag2=w28 tag3=w37 |Metrics age:34.8 length:0.219 ctr:0.0906
|Article id=a110x1976 topic=t9 source=s0 tag0=w634 tag1=w779 tag2=w18 tag3=w84 |Metrics age:36.2 length:0.201 ctr:0.0818

shared |User segment=g7 country=c2 id=u110x17606 read0=w16 read1=w3 read2=w3 read3=w33 read4=w0 read5=w415 read6=w154 e0:0.5742 e1:1.3428 e2:-0.1366 e3:-0.0286 |Visit device=d0 hour=h22 weekday=w4 referrer=r4
|Article id=a110x1038 topic=t7 source=s0 tag0=w1 tag1=w201 tag2=w539 tag3=w35 |Metrics age:27.7 length:0.502 ctr:0.0835
0:-1:0.025 |Article id=a110x1569 topic=t1 source=s0 tag0=w253 tag1=w141 tag2=w0 tag3=w0 |Metrics age:38.1 length:0.389 ctr:0.0846
|Article id=a110x296 topic=t8 source=s14 tag0=w147 tag1=w1 tag2=w2 tag3=w6 |Metrics age:43.8 length ctr:0.025
|Article id=a110x862 topic=t2 source=s0 tag0=w1438 tag1=w234 tag2=w2491 tag3=w263 |Metrics age:6.8 length:0.223 ctr:0.0484
|Article id=a110x275 topic=t9 source=s42 tag0=w1050 tag1=w0 tag2=w1238 tag3=w20 |Metrics age:18.2 length:0.769 ctr:0.0252
|Article id=a110x973 topic=t2 source=s13 tag0=w0 tag1=w838 tag2=w149 tag3=w65 |Metrics age:27 length:0.224 ctr:0.097
|Article id=a110x999 topic=t0 source=s0 tag0=w126 tag1=w140 tag2=w19 tag3=w6 |Metrics age:30.8 length:0.126 ctr:0.026
|Article id=a110x1166 topic=t0 source=s11 tag0=w1 tag1=w1 tag2=w147 tag3=w68 |Metrics age:42.9 length:0.617 ctr:0.0447
|Article id=a110x1437 topic=t6 source=s41 tag0=w48 tag1=w6 tag2=w1 tag3=w134 |Metrics age:47.9 length:0.132 ctr:0.0578
|Article id=a110x1293 topic=t9 source=s1 tag0=w322 tag1=w440 tag2=w2 tag3=w115 |Metrics age:12.9 length:0.212 ctr:0.0796
|Article id=a110x1512 topic=t1 source=s2 tag0=w130 tag1=w18 tag2=w29 tag3=w66 |Metrics age:21.3 length:0.826 ctr:0.0797
|Article id=a110x86 topic=t0 source=s2 tag0=w0 tag1=w11 tag2=w63 tag3=w245 |Metrics age:8.1 length:0.496 ctr:0.0835
|Article id=a110x995 topic=t5 source=s16 tag0=w20 tag1=w12 tag2=w1 tag3=w105 |Metrics age:13.9 length:0.907 ctr:0.0813
|Article id=a110x815 topic=t8 source=s6 tag0=w1 tag1=w2207 tag2=w1 tag3=w97 |Metrics age:8.3 length:0.637 ctr:0.0735
|Article id=a110x1637 topic=t2 source=s16 tag0=w43 tag1=w12 tag2=w83 tag3=w11 |Metrics age:3.4 length:0.868 ctr:0.0572
|Article id=a110x371 topic=t1 source=s4 tag0=w0 tag1=w132 tag2=w902 tag3=w1 |Metrics age:23.8 length:0.647 ctr:0.0448
|Article id=a110x1519 topic=t7 source=s1 tag0=w1266 tag1=w1533 tag2=w13 tag3=w30 |Metrics age:37.9 length:0.755 ctr:0.0359
|Article id=a110x1984 topic=t9 source=s17 tag0=w12 tag1=w29 tag2=w10 tag3=w544 |Metrics age:44.1 length:0.408 ctr:0.0221
|Article id=a110x659 topic=t2 source=s1 tag0=w66 tag1=w0 tag2=w265 tag3=w1506 |Metrics age:7.1 length:0.397 ctr:0.0535
|Article id=a110x1871 topic=t11 source=s1 tag0=w446 tag1=w41 tag2=w683 tag3=w79 |Metrics age:15.9 length:0.143 ctr:0.0942

shared |User segment=g7 country=c6 id=u110x1 read0=w1058 read1=w3 read2=w534 read3=w1 read4=w182 read5=w19 read6=w8 e0:-0.0198 e1:-0.2014 e2:0.152 e3:-1.2984 |Visit device=d2 hour=h11 weekday=w3 referrer=r12
|Article id=a110x261 topic=t7 source=s0 tag0=w6 tag1=w4 tag2=w1288 tag3=w32 |Metrics age:38.4 length:0.786 ctr:0.0849
|Article id=a110x1410 topic=t6 source=s0 tag0=w124 tag1=w362 tag2=w1 tag3=w154 |Metrics age:14.3 length:0.18 ctr:0.0791
|Article id=a110x335 topic=t2 source=s0 tag0=w0 tag1=w167 tag2=w42 tag3=w0 |Metrics age:38.7 length:0.102 ctr:0.0336
|Article id=a110x435 topic=t6 source=s16 tag0=w52 tag1=w513 tag2=w246 tag3=w489 |Metrics age:17.1 length:0.461 ctr:0.0094
|Article id=a110x4 topic=t3 source=s0 tag0=w137 tag1=w190 tag2=w2392 tag3=w951 |Metrics age:18.4 length:0.873 ctr:0.071
|Article id=a110x559 topic=t8 source=s32 tag0=w79 tag1=w2 tag2=w0 tag3=w1881 |Metrics age:16 length:0.703 ctr:0.0381
|Article id=a110x497 topic=t3 source=s18 tag0=w102 tag1=w256 tag2=w622 tag3=w111 |Metrics age:30 length:0.888 ctr:0.0455
|Article id=a110x1921 topic=t0 source=s2 tag0=w4 tag1=w1 tag2=w183 tag3=w141 |Metrics age:15.8 length:0.853 ctr:0.0465
|Article id=a110x1053 topic=t9 source=s3 tag0=w32 tag1=w2822 tag2=w392 tag3=w1603 |Metrics age:28 length:0.839 ctr:0.0545
|Article id=a110x727 topic=t10 source=s4 tag0=w5 tag1=w0 tag2=w1 tag3=w23 |Metrics age:29.1 length:0.055 ctr:0.0689
|Article id=a110x1021 topic=t6 source=s0 tag0=w127 tag1=w796 tag2=w9 tag3=w1377 |Metrics age:1.6 length:0.415 ctr:0.0933
|Article id=a110x447 topic=t3 source=s2 tag0=w99 tag1=w115 tag2=w186 tag3=w220 |Metrics age:45.6 length:0.722 ctr:0.0903
|Article id=a110x370 topic=t4 source=s1 tag0=w86 tag1=w1614 tag2=w0 tag3=w389 |Metrics age:3.7 length:0.155 ctr:0.0542
|Article id=a110x1437 topic=t6 source=s41 tag0=w48 tag1=w6 tag2=w1 tag3=w134 |Metrics age:47.9 length:0.132 ctr:0.0578
|Article id=a110x1922 topic=t2 source=s14 tag0=w0 tag1=w29 tag2=w9 tag3=w326 |Metrics age:30.4 length:0.186 ctr:0.0793
|Article id=a110x742 topic=t8 source=s0 tag0=w1281 tag1=w41 tag2=w280 tag3=w1471 |Metrics age:39.9 length:0.269 ctr:0.0392
0:0:0.525 |Article id=a110x361 topic=t10 source=s2 tag0=w250 tag1=w34 tag2=w21 tag3=w2 |Metrics age:26.1 length:0.18 ctr:0.0983
|Article id=a110x1462 topic=t0 source=s56 tag0=w102 tag1=w324 tag2=w1956 tag3=w17 |Metrics age:46.1 length:0.414 ctr:0.0209
|Article id=a110x318 topic=t10 source=s37 tag0=w1649 tag1=w102 tag2=w2620 tag3=w76 |Metrics age:47.3 length:0.581 ctr:0.0377
|Article id=a110x1529 topic=t1 source=s5 tag0=w790 tag1=w7 tag2=w2 tag3=w44 |Metrics age:1.3 length:0.358 ctr:0.0364

shared |User segment=g5 country=c135 id=u110x120 read0=w649 read1=w2 read2=w392 read3=w1429 read4=w6 read5=w233 read6=w91 e0:1.2223 e1:-0.3199 e2:0.424 e3:-0.9151 |Visit device=d0 hour=h7 weekday=w3 referrer=r5
|Article id=a110x1271 topic=t11 source=s0 tag0=w1 tag1=w983 tag2=w2 tag3=w6 |Metrics age:9 length:0.314 ctr:0.0729
|Article id=a110x1020 topic=t9 source=s19 tag0=w320 tag1=w15 tag2=w63 tag3=w50 |Metrics age:9.6 length:0.949 ctr:0.0094
|Article id=a110x352 topic=t1 source=s14 tag0=w246 tag1=w2606 tag2=w0 tag3=w101 |Metrics age:2.1 length:0.9 ctr:0.0357
|Article id=a110x1170 topic=t8 source=s11 tag0=w650 tag1=w318 tag2=w0 tag3=w343 |Metrics age:2.8 length:0.992 ctr:0.0712
|Article id=a110x1164 topic=t5 source=s10 tag0=w16 tag1=w218 tag2=w1276 tag3=w486 |Metrics age:20.3 length:0.672 ctr:0.0457
|Article id=a110x109 topic=t7 source=s1 tag0=w0 tag1=w5 tag2=w0 tag3=w125 |Metrics age:16.6 length:0.848 ctr:0.0901
|Article id=a110x1777 topic=t10 source=s0 tag0=w1317 tag1=w1 tag2=w0 tag3=w58 |Metrics age:40.5 length ctr:0.0734
|Article id=a110x966 topic=t5 source=s0 tag0=w0 tag1=w3 tag2=w17 tag3=w2317 |Metrics age:25.6 length:0.112 ctr:0.0478
0:0:0.525 |Article id=a110x675 topic=t6 source=s18 tag0=w610 tag1=w2667 tag2=w132 tag3=w409 |Metrics age:33 length:0.973 ctr:0.1009
|Article id=a110x1938 topic=t7 source=s4 tag0=w686 tag1=w0 tag2=w518 tag3=w311 |Metrics age:10.9 length:0.257 ctr:0.0551
|Article id=a110x1103 topic=t1 source=s17 tag0=w20 tag1=w98 tag2=w5 tag3=w1934 |Metrics age:44.9 length:0.035 ctr:0.0024
|Article id=a110x903 topic=t0 source=s57 tag0=w559 tag1=w57 tag2=w97 tag3=w76 |Metrics age:41.9 length:0.179 ctr:0.0156
|Article id=a110x1244 topic=t6 source=s4 tag0=w12 tag1=w1032 tag2=w13 tag3=w4 |Metrics age:18.4 length:0.563 ctr:0.0295
|Article id=a110x775 topic=t1 source=s2 tag0=w1191 tag1=w481 tag2=w2227 tag3=w0 |Metrics age:25.6 length:0.311 ctr:0.0145
|Article id=a110x995 topic=t5 source=s16 tag0=w20 tag1=w12 tag2=w1 tag3=w105 |Metrics age:13.9 length:0.907 ctr:0.0813
|Article id=a110x630 topic=t9 source=s10 tag0=w12 tag1=w344 tag2=w326 tag3=w1363 |Metrics age:34.5 length:0.634 ctr:0.0905
|Article id=a110x472 topic=t6 source=s5 tag0=w2004 tag1=w5 tag2=w3 tag3=w0 |Metrics age:6.6 length:0.24 ctr:0.0805
|Article id=a110x1564 topic=t9 source=s23 tag0=w979 tag1=w18 tag2=w1774 tag3=w0 |Metrics age:22.6 length:0.04 ctr:0.0061
|Article id=a110x1571 topic=t2 source=s23 tag0=w4 tag1=w13 tag2=w0 tag3=w2191 |Metrics age:40.3 length:0.274 ctr:0.0039
|Article id=a110x1401 topic=t5 source=s3 tag0=w300 tag1=w2429 tag2=w100 tag3=w2295 |Metrics age:0.6 length:0.424 ctr:0.0307

shared |User segment=g0 country=c122 id=u110x266 read0=w227 read1=w10 read2=w417 read3=w42 read4=w54 read5=w2927 read6=w7 e0:-0.3005 e1:-0.174 e2:0.1814 e3:-0.6101 |Visit device=d2 hour=h22 weekday=w5 referrer=r18
|Article id=a110x54 topic=t9 source=s2 tag0=w331 tag1=w14 tag2=w23 tag3=w124 |Metrics age:7.8 length:0.753 ctr:0.0462
0:-1:0.025 |Article id=a110x358 topic=t5 source=s16 tag0=w3 tag1=w2080 tag2=w3 tag3=w62 |Metrics age:38.5 length:0.44 ctr:0.0136
|Article id=a110x360 topic=t9 source=s41 tag0=w392 tag1=w6 tag2=w1 tag3=w0 |Metrics age:38.6 length:0.239 ctr:0.0473
|Article id=a110x16 topic=t1 source=s5 tag0=w34 tag1=w193 tag2=w4 tag3=w442 |Metrics age:46.4 length:0.018 ctr:0.0086
|Article id=a110x119 topic=t11 source=s0 tag0=w42 tag1=w76 tag2=w1001 tag3=w535 |Metrics age:21.9 length:0.099 ctr:0.0275
|Article id=a110x1598 topic=t5 source=s0 tag0=w20 tag1=w521 tag2=w176 tag3=w1 |Metrics age:16.6 length:0.445 ctr:0.0869
|Article id=a110x671 topic=t3 source=s1 tag0=w0 tag1=w1 tag2=w87 tag3=w146 |Metrics age:12.2 length:0.788 ctr:0.0831
|Article id=a110x963 topic=t0 source=s37 tag0=w0 tag1=w1 tag2=w10 tag3=w978 |Metrics age:17.6 length:0.986 ctr:0.0915
|Article id=a110x175 topic=t3 source=s1 tag0=w30 tag1=w31 tag2=w0 tag3=w393 |Metrics age:29 length:0.374 ctr:0.0577
|Article id=a110x1394 topic=t5 source=s37 tag0=w65 tag1=w1158 tag2=w0 tag3=w19 |Metrics age:3.3 length:1.006 ctr:0.0046
|Article id=a110x1915 topic=t8 source=s4 tag0=w0 tag1=w48 tag2=w115 tag3=w348 |Metrics age:18.8 length:0.325 ctr:0.0744
|Article id=a110x1828 topic=t2 source=s0 tag0=w90 tag1=w57 tag2=w117 tag3=w800 |Metrics age:32.2 length:0.094 ctr:0.0501
|Article id=a110x465 topic=t8 source=s24 tag0=w10 tag1=w2146 tag2=w5 tag3=w5 |Metrics age:40.4 length:0.023 ctr:0.0434
|Article id=a110x836 topic=t10 source=s35 tag0=w1 tag1=w0 tag2=w10 tag3=w2 |Metrics age:31.9 length:0.204 ctr:0.0498
|Article id=a110x1870 topic=t11 source=s0 tag0=w139 tag1=w18 tag2=w1 tag3=w0 |Metrics age:30.1 length:0.681 ctr:0.0107
|Article id=a110x1501 topic=t2 source=s24 tag0=w11 tag1=w2 tag2=w1 tag3=w0 |Metrics age:47.1 length:0.808 ctr:0.0242
|Article id=a110x567 topic=t10 source=s44 tag0=w11 tag1=w112 tag2=w1 tag3=w135 |Metrics age:11.2 length:0.429 ctr:0.0558
|Article id=a110x1257 topic=t4 source=s10 tag0=w18 tag1=w796 tag2=w0 tag3=w619 |Metrics age:6.5 length:0.965 ctr:0.0418
|Article id=a110x1911 topic=t4 source=s1 tag0=w1 tag1=w246 tag2=w851 tag3=w66 |Metrics age:11.1 length:0.377 ctr:0.0558
|Article id=a110x865 topic=t2 source=s40 tag0=w11 tag1=w34 tag2=w264 tag3=w2 |Metrics age:34 length:0.66 ctr:0.0906

shared |User segment=g6 country=c6 id=u110x5 read0=w2839 read1=w129 read2=w34 read3=w635 read4=w8 read5=w1 read6=w617 e0:0.705 e1:0.8826 e2:0.1106 e3:1.0493 |Visit device=d0 hour=h23 weekday=w5 referrer=r2
|Article id=a110x1476 topic=t11 source=s12 tag0=w85 tag1=w1498 tag2=w355 tag3=w120 |Metrics age:10.5 length:0.156 ctr:0.0744
|Article id=a110x252 topic=t8 source=s31 tag0=w0 tag1=w6 tag2=w0 tag3=w6 |Metrics age:24.8 length:0.993 ctr:0.0305
|Article id=a110x617 topic=t8 source=s43 tag0=w73 tag1=w298 tag2=w10 tag3=w0 |Metrics age:44.5 length:0.288 ctr:0.077
|Article id=a110x1192 topic=t7 source=s9 tag0=w2167 tag1=w51 tag2=w17 tag3=w48 |Metrics age:43.4 length:0.058 ctr:0.0617
|Article id=a110x183 topic=t0 source=s0 tag0=w24 tag1=w6 tag2=w617 tag3=w14 |Metrics age:2.6 length:0.191 ctr:0.0769
|Article id=a110x1053 topic=t9 source=s3 tag0=w32 tag1=w2822 tag2=w392 tag3=w1603 |Metrics age:28 length:0.839 ctr:0.0545
|Article id=a110x120 topic=t6 source=s0 tag0=w2637 tag1=w6 tag2=w83 tag3=w3 |Metrics age:25.7 length:0.561 ctr:0.074
|Article id=a110x495 topic=t8 source=s58 tag0=w26 tag1=w6 tag2=w376 tag3=w1083 |Metrics age:30.3 length:0.686 ctr:0.0134
|Article id=a110x142 topic=t1 source=s6 tag0=w14 tag1=w49 tag2=w36 tag3=w136 |Metrics age:15.9 length:0.852 ctr:0.0281
|Article id=a110x46 topic=t10 source=s24 tag0=w149 tag1=w225 tag2=w0 tag3=w186 |Metrics age:13.1 length:0.64 ctr:0.0406
|Article id=a110x94 topic=t5 source=s1 tag0=w998 tag1=w2598 tag2=w7 tag3=w311 |Metrics age:46.2 length:0.482 ctr:0.0772
|Article id=a110x362 topic=t6 source=s0 tag0=w60 tag1=w779 tag2=w441 tag3=w42 |Metrics age:12.9 length:0.297 ctr:0.0948
|Article id=a110x977 topic=t5 source=s55 tag0=w27 tag1=w0 tag2=w7 tag3=w453 |Metrics age:11.3 length:0.962 ctr:0.0445
|Article id=a110x246 topic=t8 source=s0 tag0=w62 tag1=w137 tag2=w1384 tag3=w507 |Metrics age:9.6 length:0.247 ctr:0.065
|Article id=a110x287 topic=t10 source=s4 tag0=w310 tag1=w0 tag2=w30 tag3=w444 |Metrics age:7.9 length:0.124 ctr:0.0833
|Article id=a110x1599 topic=t0 source=s0 tag0=w28 tag1=w99 tag2=w274 tag3=w1714 |Metrics age:27.8 length:0.561 ctr:0.0579
|Article id=a110x881 topic=t6 source=s0 tag0=w1 tag1=w16 tag2=w141 tag3=w129 |Metrics age:16.5 length:0.624 ctr:0.0014
0:0:0.025 |Article id=a110x54 topic=t9 source=s2 tag0=w331 tag1=w14 tag2=w23 tag3=w124 |Metrics age:7.8 length:0.753 ctr:0.0462
|Article id=a110x1660 topic=t2 source=s6 tag0=w0 tag1=w18 tag2=w0 tag3=w6 |Metrics age:25 length:0.356 ctr:0.024
|Article id=a110x1086 topic=t9 source=s0 tag0=w0 tag1=w2144 tag2=w6 tag3=w4 |Metrics age:37.1 length:0.617 ctr:0.0616

shared |User segment=g2 country=c87 id=u110x30985 read0=w127 read1=w0 read2=w3 read3=w435 read4=w697 read5=w10 read6=w98 e0:-0.1439 e1:2.4285 e2:-1.0597 e3:-0.8347 |Visit device=d2 hour=h9 weekday=w1 referrer=r18
|Article id=a110x1289 topic=t11 source=s42 tag0=w4 tag1=w346 tag2=w498 tag3=w2772 |Metrics age length:0.211 ctr:0.0999
|Article id=a110x477 topic=t8 source=s26 tag0=w4 tag1=w3 tag2=w7 tag3=w251 |Metrics age:5.5 length:0.859 ctr:0.0408
|Article id=a110x371 topic=t1 source=s4 tag0=w0 tag1=w132 tag2=w902 tag3=w1 |Metrics age:23.8 length:0.647 ctr:0.0448
|Article id=a110x625 topic=t6 source=s52 tag0=w2279 tag1=w1411 tag2=w700 tag3=w1002 |Metrics age:29.9 length:0.302 ctr:0.0681
|Article id=a110x1099 topic=t5 source=s21 tag0=w1 tag1=w1633 tag2=w712 tag3=w701 |Metrics age:7.9 length:0.581 ctr:0.0265
|Article id=a110x611 topic=t5 source=s2 tag0=w10 tag1=w18 tag2=w3 tag3=w3 |Metrics age:18 length:0.814 ctr:0.0482
|Article id=a110x1179 topic=t8 source=s0 tag0=w17 tag1=w118 tag2=w11 tag3=w25 |Metrics age:42.4 length:0.332 ctr:0.0283
|Article id=a110x39 topic=t10 source=s2 tag0=w2 tag1=w1 tag2=w292 tag3=w0 |Metrics age:23.3 length:0.912 ctr:0.0935
0:0:0.025 |Article id=a110x815 topic=t8 source=s6 tag0=w1 tag1=w2207 tag2=w1 tag3=w97 |Metrics age:8.3 length:0.637 ctr:0.0735
|Article id=a110x1018 topic=t0 source=s41 tag0=w929 tag1=w0 tag2=w138 tag3=w531 |Metrics age:35.7 length:0.413 ctr:0.0849
|Article id=a110x1356 topic=t3 source=s13 tag0=w1873 tag1=w0 tag2=w6 tag3=w69 |Metrics age:14.2 length:0.303 ctr:0.0209
|Article id=a110x1605 topic=t5 source=s1 tag0=w6 tag1=w33 tag2=w0 tag3=w216 |Metrics age:3.8 length:0.026 ctr:0.051
|Article id=a110x1468 topic=t1 source=s0 tag0=w143 tag1=w2 tag2=w68 tag3=w26 |Metrics age:36.8 length:0.747 ctr:0.0533
|Article id=a110x777 topic=t6 source=s41 tag0=w257 tag1=w0 tag2=w4 tag3=w1608 |Metrics age:14.6 length:0.859 ctr:0.0569
|Article id=a110x590 topic=t4 source=s3 tag0=w0 tag1=w287 tag2=w2 tag3=w19 |Metrics age:0.7 length:0.578 ctr:0.0652
|Article id=a110x503 topic=t1 source=s47 tag0=w69 tag1=w0 tag2=w7 tag3=w8 |Metrics age:3.6 length:0.518 ctr:0.0329
|Article id=a110x621 topic=t0 source=s1 tag0=w42 tag1=w0 tag2=w2333 tag3=w75 |Metrics age:13.4 length:0.313 ctr:0.0354
|Article id=a110x1588 topic=t9 source=s0 tag0=w659 tag1=w136 tag2=w0 tag3=w32 |Metrics age:46 length:0.16 ctr:0.1007
|Article id=a110x534 topic=t10 source=s20 tag0=w39 tag1=w34 tag2=w1 tag3=w21 |Metrics age:16.2 length:0.291 ctr:0.0881
|Article id=a110x1924 topic=t9 source=s7 tag0=w13 tag1=w19 tag2=w54 tag3=w124 |Metrics age:17.7 length:0.728 ctr:0.097

shared |User segment=g1 country=c0 id=u110x7 read0=w1 read1=w0 read2=w19 read3=w14 read4=w326 read5=w1 read6=w2920 e0:0.4599 e1:-0.1477 e2:-0.0337 e3:0.4172 |Visit device=d0 hour=h13 weekday=w0 referrer=r15
|Article id=a110x788 topic=t3 source=s8 tag0=w0 tag1=w198 tag2=w67 tag3=w254 |Metrics age:16.2 length:0.385 ctr:0.0944
|Article id=a110x348 topic=t6 source=s13 tag0=w377 tag1=w2 tag2=w8 tag3=w91 |Metrics age:11 length:0.208 ctr:0.0807
|Article id=a110x1578 topic=t1 source=s0 tag0=w178 tag1=w1102 tag2=w97 tag3=w190 |Metrics age:7.3 length:0.311 ctr:0.0351
|Article id=a110x630 topic=t9 source=s10 tag0=w12 tag1=w344 tag2=w326 tag3=w1363 |Metrics age:34.5 length:0.634 ctr:0.0905
0:-1:0.025 |Article id=a110x1952 topic=t8 source=s6 tag0=w7 tag1=w1 tag2=w2 tag3=w2754 |Metrics age length:0.494 ctr:0.0682
|Article id=a110x1563 topic=t3 source=s14 tag0=w508 tag1=w1 tag2=w3 tag3=w0 |Metrics age:30.6 length:0.463 ctr:0.0066
|Article id=a110x1508 topic=t1 source=s8 tag0=w2984 tag1=w78 tag2=w6 tag3=w442 |Metrics age:29.2 length:0.602 ctr:0.0873
|Article id=a110x807 topic=t7 source=s20 tag0=w1 tag1=w1921 tag2=w1 tag3=w269 |Metrics age:28.8 length:0.589 ctr:0.0996
|Article id=a110x280 topic=t7 source=s0 tag0=w20 tag1=w5 tag2=w17 tag3=w829 |Metrics age:19.2 length:0.88 ctr:0.0481
|Article id=a110x773 topic=t11 source=s47 tag0=w461 tag1=w3 tag2=w343 tag3=w1 |Metrics age:20.7 length:0.496 ctr:0.0257
|Article id=a110x1527 topic=t8 source=s0 tag0=w140 tag1=w46 tag2=w280 tag3=w0 |Metrics age:41.6 length:0.583 ctr:0.0079
|Article id=a110x387 topic=t11 source=s51 tag0=w213 tag1=w59 tag2=w75 tag3=w843 |Metrics age:33.4 length:0.187 ctr:0.0321
|Article id=a110x835 topic=t9 source=s10 tag0=w53 tag1=w34 tag2=w511 tag3=w0 |Metrics age:7.1 length:0.779 ctr:0.0386
|Article id=a110x863 topic=t1 source=s21 tag0=w9 tag1=w1 tag2=w1709 tag3=w10 |Metrics age:29.4 length:0.996 ctr:0.0671
|Article id=a110x1242 topic=t10 source=s51 tag0=w26 tag1=w67 tag2=w1 tag3=w1002 |Metrics age:36.4 length:0.707 ctr:0.0615
|Article id=a110x288 topic=t2 source=s10 tag0=w1429 tag1=w129 tag2=w687 tag3=w227 |Metrics age:38.8 length:0.158 ctr:0.0699
|Article id=a110x849 topic=t2 source=s1 tag0=w0 tag1=w129 tag2=w146 tag3=w9 |Metrics age:12.4 length:0.767 ctr:0.003
|Article id=a110x312 topic=t5 source=s0 tag0=w106 tag1=w5 tag2=w218 tag3=w49 |Metrics age:19.8 length:0.209 ctr:0.0881
|Article id=a110x382 topic=t3 source=s3 tag0=w433 tag1=w1 tag2=w3 tag3=w3 |Metrics age:23.6 length:0.836 ctr:0.0273
|Article id=a110x264 topic=t1 source=s29 tag0=w38 tag1=w0 tag2=w0 tag3=w13 |Metrics age:18.2 length:0.569 ctr:0.0949

shared |User segment=g0 country=c8 id=u110x493 read0=w260 read1=w64 read2=w411 read3=w4 read4=w631 read5=w533 read6=w3 e0:0.6291 e1:-0.6072 e2:1.069 e3:1.0331 |Visit device=d2 hour=h9 weekday=w5 referrer=r12
0:0:0.525 |Article id=a110x499 topic=t11 source=s2 tag0=w5 tag1=w89 tag2=w77 tag3=w126 |Metrics age:26.9 length:0.908 ctr:0.1
|Article id=a110x939 topic=t6 source=s37 tag0=w203 tag1=w0 tag2=w269 tag3=w209 |Metrics age:24.4 length:0.542 ctr:0.0739
|Article id=a110x904 topic=t4 source=s2 tag0=w21 tag1=w84 tag2=w2681 tag3=w10 |Metrics age:32.8 length:0.753 ctr:0.0179
|Article id=a110x578 topic=t5 source=s28 tag0=w0 tag1=w24 tag2=w3 tag3=w1 |Metrics age:11.5 length:0.081 ctr:0.0944
|Article id=a110x349 topic=t6 source=s25 tag0=w5 tag1=w3 tag2=w4 tag3=w3 |Metrics age:4.4 length:0.363 ctr:0.0414
|Article id=a110x446 topic=t6 source=s18 tag0=w56 tag1=w31 tag2=w572 tag3=w1070 |Metrics age:30.5 length:0.18 ctr:0.0416
|Article id=a110x1337 topic=t3 source=s7 tag0=w53 tag1=w52 tag2=w2886 tag3=w1646 |Metrics age:26.8 length:0.17 ctr:0.0436
|Article id=a110x428 topic=t11 source=s0 tag0=w134 tag1=w959 tag2=w1134 tag3=w7 |Metrics age:20.7 length:0.62 ctr:0.0881
|Article id=a110x1132 topic=t8 source=s5 tag0=w303 tag1=w52 tag2=w2 tag3=w299 |Metrics age:3.3 length:0.993 ctr:0.0016
|Article id=a110x384 topic=t9 source=s5 tag0=w1432 tag1=w26 tag2=w130 tag3=w0 |Metrics age:11.2 length:0.802 ctr:0.0695
|Article id=a110x122 topic=t8 source=s10 tag0=w1316 tag1=w15 tag2=w1949 tag3=w8 |Metrics age:34.6 length:0.127 ctr:0.0792
|Article id=a110x210 topic=t4 source=s6 tag0=w255 tag1=w445 tag2=w0 tag3=w186 |Metrics age:5.7 length:0.116 ctr:0.0501
|Article id=a110x1777 topic=t10 source=s0 tag0=w1317 tag1=w1 tag2=w0 tag3=w58 |Metrics age:40.5 length ctr:0.0734
|Article id=a110x1551 topic=t8 source=s30 tag0=w102 tag1=w934 tag2=w4 tag3=w31 |Metrics age:35.6 length:0.15 ctr:0.0043
|Article id=a110x464 topic=t9 source=s5 tag0=w30 tag1=w445 tag2=w2 tag3=w104 |Metrics age:21.3 length:0.792 ctr:0.0478
|Article id=a110x1113 topic=t9 source=s1 tag0=w242 tag1=w0 tag2=w5 tag3=w12 |Metrics age:7 length:0.37 ctr:0.0488
|Article id=a110x1814 topic=t5 source=s17 tag0=w1526 tag1=w28 tag2=w11 tag3=w2 |Metrics age:6.3 length:0.889 ctr:0.0584
|Article id=a110x163 topic=t4 source=s0 tag0=w96 tag1=w26 tag2=w12 tag3=w237 |Metrics age:30.9 length:0.57 ctr:0.0902
|Article id=a110x362 topic=t6 source=s0 tag0=w60 tag1=w779 tag2=w441 tag3=w42 |Metrics age:12.9 length:0.297 ctr:0.0948
|Article id=a110x440 topic=t6 source=s40 tag0=w1432 tag1=w64 tag2=w452 tag3=w753 |Metrics age:33.1 length:0.587 ctr:0.0438

shared |User segment=g4 country=c2 id=u110x6591 read0=w636 read1=w2204 read2=w35 read3=w900 read4=w1429 read5=w6 read6=w40 e0:-0.5237 e1:-0.369 e2:-0.5047 e3:-0.8773 |Visit device=d1 hour=h12 weekday=w1 referrer=r17
|Article id=a110x1469 topic=t8 source=s6 tag0=w11 tag1=w4 tag2=w1578 tag3=w6 |Metrics age:28.5 length:0.681 ctr:0.0046
|Article id=a110x1092 topic=t3 source=s0 tag0=w2194 tag1=w984 tag2=w814 tag3=w4 |Metrics age:44.3 length:0.775 ctr:0.037
|Article id=a110x696 topic=t9 source=s58 tag0=w24 tag1=w184 tag2=w96 tag3=w2933 |Metrics age:36.3 length:0.243 ctr:0.0296
|Article id=a110x955 topic=t11 source=s0 tag0=w1 tag1=w152 tag2=w2619 tag3=w1232 |Metrics age:5 length:0.332 ctr:0.1005
|Article id=a110x88 topic=t6 source=s0 tag0=w505 tag1=w912 tag2=w504 tag3=w185 |Metrics age:15.9 length:0.334 ctr:0.091
|Article id=a110x1926 topic=t1 source=s17 tag0=w1 tag1=w858 tag2=w6 tag3=w688 |Metrics age:18.5 length:0.153 ctr:0.0192
|Article id=a110x182 topic=t4 source=s0 tag0=w311 tag1=w0 tag2=w24 tag3=w250 |Metrics age:25.4 length:0.197 ctr:0.0501
|Article id=a110x1449 topic=t4 source=s4 tag0=w0 tag1=w1264 tag2=w51 tag3=w300 |Metrics age:45.5 length:0.159 ctr:0.0374
|Article id=a110x1407 topic=t2 source=s1 tag0=w0 tag1=w2 tag2=w2 tag3=w1616 |Metrics age:9.7 length:0.808 ctr:0.0642
|Article id=a110x1736 topic=t2 source=s11 tag0=w866 tag1=w400 tag2=w99 tag3=w1187 |Metrics age:10.5 length:0.075 ctr:0.0947
|Article id=a110x569 topic=t4 source=s10 tag0=w0 tag1=w27 tag2=w4 tag3=w119 |Metrics age:10.7 length:0.728 ctr:0.0759
|Article id=a110x535 topic=t9 source=s0 tag0=w66 tag1=w26 tag2=w1 tag3=w532 |Metrics age:18.8 length:0.327 ctr:0.0648
|Article id=a110x667 topic=t10 source=s7 tag0=w584 tag1=w576 tag2=w46 tag3=w2646 |Metrics age:6.1 length:0.29 ctr:0.0226
|Article id=a110x1978 topic=t0 source=s48 tag0=w149 tag1=w1081 tag2=w9 tag3=w26 |Metrics age:6.5 length:0.872 ctr:0.0938
|Article id=a110x1729 topic=t6 source=s5 tag0=w0 tag1=w409 tag2=w1137 tag3=w0 |Metrics age:19.3 length:0.386 ctr:0.0695
|Article id=a110x1571 topic=t2 source=s23 tag0=w4 tag1=w13 tag2=w0 tag3=w2191 |Metrics age:40.3 length:0.274 ctr:0.0039
|Article id=a110x1073 topic=t4 source=s6 tag0=w285 tag1=w402 tag2=w3 tag3=w2868 |Metrics age:39.4 length:0.085 ctr:0.0313
|Article id=a110x1865 topic=t3 source=s1 tag0=w26 tag1=w129 tag2=w157 tag3=w46 |Metrics age:36.4 length:0.73 ctr:0.0568
|Article id=a110x736 topic=t9 source=s24 tag0=w56 tag1=w20 tag2=w9 tag3=w514 |Metrics age:12.1 length:0.77 ctr:0.0499
0:0:0.525 |Article id=a110x390 topic=t4 source=s51 tag0=w0 tag1=w18 tag2=w3 tag3=w600 |Metrics age:21.9 length:0.463 ctr:0.1008

shared |User segment=g6 country=c116 id=u110x5 read0=w10 read1=w171 read2=w743 read3=w168 read4=w356 read5=w611 read6=w568 e0:-0.4625 e1:0.7102 e2:0.4382 e3:0.5866 |Visit device=d1 hour=h6 weekday=w1 referrer=r3
|Article id=a110x82 topic=t5 source=s0 tag0=w668 tag1=w78 tag2=w1928 tag3=w284 |Metrics age:16 length:0.824 ctr:0.0785
0:0:0.025 |Article id=a110x1027 topic=t11 source=s3 tag0=w64 tag1=w7 tag2=w0 tag3=w15 |Metrics age:20.2 length:0.303 ctr:0.0706
|Article id=a110x1994 topic=t5 source=s7 tag0=w851 tag1=w163 tag2=w46 tag3=w28 |Metrics age:28.2 length:0.954 ctr:0.0836
|Article id=a110x1593 topic=t4 source=s2 tag0=w788 tag1=w1 tag2=w660 tag3=w62 |Metrics age:33.2 length:0.878 ctr:0.0592
|Article id=a110x1629 topic=t10 source=s1 tag0=w3 tag1=w68 tag2=w252 tag3=w0 |Metrics age:33.7 length:0.849 ctr:0.0617
|Article id=a110x1232 topic=t4 source=s1 tag0=w339 tag1=w1 tag2=w0 tag3=w1 |Metrics age:42.6 length:0.625 ctr:0.0254
|Article id=a110x122 topic=t8 source=s10 tag0=w1316 tag1=w15 tag2=w1949 tag3=w8 |Metrics age:34.6 length:0.127 ctr:0.0792
|Article id=a110x20 topic=t2 source=s26 tag0=w1 tag1=w1 tag2=w87 tag3=w3 |Metrics age:11.8 length:0.689 ctr:0.0128
|Article id=a110x409 topic=t11 source=s5 tag0=w389 tag1=w115 tag2=w1 tag3=w1 |Metrics age:42.5 length:0.861 ctr:0.0379
|Article id=a110x326 topic=t11 source=s31 tag0=w0 tag1=w0 tag2=w55 tag3=w0 |Metrics age:40.2 length:0.64 ctr:0.076
|Article id=a110x1583 topic=t11 source=s1 tag0=w2379 tag1=w15 tag2=w104 tag3=w2 |Metrics age:13.3 length:0.94 ctr:0.085
|Article id=a110x1947 topic=t4 source=s2 tag0=w17 tag1=w1 tag2=w27 tag3=w38 |Metrics age:29 length:0.638 ctr:0.0517
|Article id=a110x1656 topic=t1 source=s11 tag0=w217 tag1=w130 tag2=w156 tag3=w12 |Metrics age:33.1 length:0.849 ctr:0.0635
|Article id=a110x1581 topic=t7 source=s1 tag0=w8 tag1=w88 tag2=w376 tag3=w16 |Metrics age:30.7 length:0.011 ctr:0.0515
|Article id=a110x376 topic=t6 source=s5 tag0=w33 tag1=w35 tag2=w522 tag3=w750 |Metrics age:46.9 length:0.528 ctr:0.0511
|Article id=a110x362 topic=t6 source=s0 tag0=w60 tag1=w779 tag2=w441 tag3=w42 |Metrics age:12.9 length:0.297 ctr:0.0948
|Article id=a110x28 topic=t9 source=s0 tag0=w960 tag1=w1 tag2=w8 tag3=w1 |Metrics age:15.9 length:0.77 ctr:0.0877
|Article id=a110x1025 topic=t6 source=s4 tag0=w361 tag1=w31 tag2=w2757 tag3=w1882 |Metrics age:22.2 length:0.499 ctr:0.0816
|Article id=a110x1673 topic=t10 source=s1 tag0=w1089 tag1=w50 tag2=w2 tag3=w0 |Metrics age:21.6 length:0.894 ctr:0.0337
|Article id=a110x768 topic=t10 source=s0 tag0=w1077 tag1=w0 tag2=w1389 tag3=w73 |Metrics age:40.6 length:0.135 ctr:0.0713

shared |User segment=g7 country=c10 id=u110x85 read0=w777 read1=w533 read2=w8 read3=w2451 read4=w70 read5=w0 read6=w393 e0:-1.1067 e1:1.5604 e2:-2.2758 e3:-0.7369 |Visit device=d2 hour=h14 weekday=w3 referrer=r10
|Article id=a110x1132 topic=t8 source=s5 tag0=w303 tag1=w52 tag2=w2 tag3=w299 |Metrics age:3.3 length:0.993 ctr:0.0016
|Article id=a110x152 topic=t11 source=s3 tag0=w1641 tag1=w1694 tag2=w238 tag3=w1497 |Metrics age:41.3 length:0.825 ctr:0.0147
|Article id=a110x1082 topic=t9 source=s1 tag0=w778 tag1=w54 tag2=w1171 tag3=w85 |Metrics age:42.5 length:0.463 ctr:0.0408
|Article id=a110x605 topic=t9 source=s34 tag0=w1 tag1=w57 tag2=w103 tag3=w28 |Metrics age:19.1 length:0.324 ctr:0.0706
|Article id=a110x866 topic=t11 source=s0 tag0=w1022 tag1=w14 tag2=w90 tag3=w54 |Metrics age:13.9 length:0.807 ctr:0.034
|Article id=a110x631 topic=t1 source=s32 tag0=w0 tag1=w38 tag2=w379 tag3=w105 |Metrics age:41.4 length:0.842 ctr:0.0074
|Article id=a110x1342 topic=t10 source=s2 tag0=w9 tag1=w955 tag2=w39 tag3=w50 |Metrics age:11.3 length:0.05 ctr:0.0594
|Article id=a110x1182 topic=t9 source=s11 tag0=w4 tag1=w1260 tag2=w2692 tag3=w2675 |Metrics age:28.8 length:0.587 ctr:0.1002
|Article id=a110x564 topic=t0 source=s27 tag0=w2 tag1=w14 tag2=w10 tag3=w747 |Metrics age:28.9 length:0.092 ctr:0.0523
0:-1:0.025 |Article id=a110x1964 topic=t6 source=s49 tag0=w489 tag1=w17 tag2=w111 tag3=w0 |Metrics age:29.5 length:0.183 ctr:0.074
|Article id=a110x1827 topic=t2 source=s3 tag0=w15 tag1=w8 tag2=w5 tag3=w239 |Metrics age:41.6 length:0.326 ctr:0.0402
|Article id=a110x1986 topic=t3 source=s1 tag0=w59 tag1=w14 tag2=w46 tag3=w2 |Metrics age:3.1 length:0.245 ctr:0.0031
|Article id=a110x1628 topic=t11 source=s0 tag0=w28 tag1=w419 tag2=w578 tag3=w85 |Metrics age:42.4 length:0.729 ctr:0.0249
|Article id=a110x243 topic=t11 source=s4 tag0=w7 tag1=w497 tag2=w71 tag3=w660 |Metrics age:1.3 length:0.999 ctr:0.0308
|Article id=a110x1681 topic=t4 source=s15 tag0=w0 tag1=w11 tag2=w3 tag3=w6 |Metrics age:44.5 length:0.24 ctr:0.0981
|Article id=a110x845 topic=t2 source=s24 tag0=w5 tag1=w979 tag2=w303 tag3=w10 |Metrics age:26.5 length:0.72 ctr:0.0768
|Article id=a110x362 topic=t6 source=s0 tag0=w60 tag1=w779 tag2=w441 tag3=w42 |Metrics age:12.9 length:0.297 ctr:0.0948
|Article id=a110x1743 topic=t6 source=s6 tag0=w71 tag1=w13 tag2=w21 tag3=w14 |Metrics age:35.1 length:0.117 ctr:0.0649
|Article id=a110x1096 topic=t3 source=s3 tag0=w6 tag1=w740 tag2=w0 tag3=w2 |Metrics age:23.2 length:0.696 ctr:0.0306
|Article id=a110x1353 topic=t2 source=s3 tag0=w17 tag1=w380 tag2=w1 tag3=w11 |Metrics age:12.7 length:0.341 ctr:0.0838

shared |User segment=g3 country=c10 id=u110x2 read0=w19 read1=w946 read2=w736 read3=w1 read4=w4 read5=w26 read6=w1 e0:-0.6918 e1:-0.0117 e2:-0.1403 e3:0.1732 |Visit device=d2 hour=h8 weekday=w5 referrer=r2
|Article id=a110x1057 topic=t11 source=s3 tag0=w1118 tag1=w10 tag2=w8 tag3=w83 |Metrics age:33.9 length:0.712 ctr:0.0809
|Article id=a110x423 topic=t8 source=s2 tag0=w18 tag1=w0 tag2=w0 tag3=w278 |Metrics age:33.8 length:0.882 ctr:0.0391
0:0:0.025 |Article id=a110x1680 topic=t0 source=s9 tag0=w81 tag1=w2 tag2=w714 tag3=w196 |Metrics age:17.4 length:0.766 ctr:0.0733
|Article id=a110x466 topic=t8 source=s21 tag0=w2171 tag1=w1886 tag2=w657 tag3=w6 |Metrics age:21.3 length:0.434 ctr:0.0134
|Article id=a110x968 topic=t4 source=s18 tag0=w17 tag1=w5 tag2=w23 tag3=w1152 |Metrics age:10.7 length:0.928 ctr:0.0015
|Article id=a110x1455 topic=t8 source=s1 tag0=w0 tag1=w16 tag2=w90 tag3=w9 |Metrics age:41.5 length:0.52 ctr:0.0427
|Article id=a110x1563 topic=t3 source=s14 tag0=w508 tag1=w1 tag2=w3 tag3=w0 |Metrics age:30.6 length:0.463 ctr:0.0066
|Article id=a110x1640 topic=t6 source=s1 tag0=w0 tag1=w1203 tag2=w926 tag3=w1487 |Metrics age:28.2 length:0.478 ctr:0.0661
|Article id=a110x59 topic=t10 source=s0 tag0=w10 tag1=w33 tag2=w0 tag3=w56 |Metrics age:45.9 length:0.232 ctr:0.0205
|Article id=a110x101 topic=t9 source=s5 tag0=w50 tag1=w11 tag2=w102 tag3=w5 |Metrics age:18.5 length:0.919 ctr:0.0932
|Article id=a110x1438 topic=t9 source=s6 tag0=w4 tag1=w0 tag2=w53 tag3=w1576 |Metrics age:18.4 length:0.989 ctr:0.0377
|Article id=a110x1891 topic=t10 source=s1 tag0=w0 tag1=w25 tag2=w1 tag3=w7 |Metrics age:9.7 length:0.269 ctr:0.098
|Article id=a110x900 topic=t7 source=s3 tag0=w1691 tag1=w2128 tag2=w0 tag3=w2 |Metrics age:21.1 length:0.446 ctr:0.015
|Article id=a110x1429 topic=t1 source=s29 tag0=w2560 tag1=w795 tag2=w3 tag3=w95 |Metrics age:14.3 length:0.367 ctr:0.0436
|Article id=a110x774 topic=t2 source=s13 tag0=w19 tag1=w28 tag2=w32 tag3=w2 |Metrics age:29.3 length:0.051 ctr:0.0556
|Article id=a110x1228 topic=t7 source=s2 tag0=w710 tag1=w15 tag2=w14 tag3=w122 |Metrics age:23.9 length:0.07 ctr:0.0459
|Article id=a110x1458 topic=t2 source=s0 tag0=w271 tag1=w273 tag2=w215 tag3=w9 |Metrics age:31.4 length:0.073 ctr:0.0116
|Article id=a110x549 topic=t1 source=s0 tag0=w1417 tag1=w0 tag2=w0 tag3=w36 |Metrics age:19.7 length:0.216 ctr:0.0332
|Article id=a110x1206 topic=t3 source=s5 tag0=w125 tag1=w388 tag2=w1717 tag3=w2066 |Metrics age:26 length:0.225 ctr:0.0849
|Article id=a110x821 topic=t5 source=s4 tag0=w78 tag1=w8 tag2=w18 tag3=w2181 |Metrics age:1.6 length:0.116 ctr:0.0587

shared |User segment=g5 country=c85 id=u110x32 read0=w70 read1=w57 read2=w67 read3=w392 read4=w2743 read5=w1220 read6=w732 e0:0.7232 e1:0.4055 e2:0.0259 e3:1.8801 |Visit device=d1 hour=h20 weekday=w5 referrer=r8
|Article id=a110x1753 topic=t1 source=s3 tag0=w29 tag1=w32 tag2=w11 tag3=w16 |Metrics age:7.3 length:0.322 ctr:0.0756
|Article id=a110x560 topic=t7 source=s51 tag0=w2 tag1=w11 tag2=w9 tag3=w62 |Metrics age:39 length:0.864 ctr:0.0203
|Article id=a110x1254 topic=t2 source=s22 tag0=w493 tag1=w5 tag2=w1 tag3=w19 |Metrics age:4.4 length:0.118 ctr:0.0412
0:0:0.025 |Article id=a110x874 topic=t1 source=s1 tag0=w233 tag1=w1632 tag2=w81 tag3=w1 |Metrics age:45.9 length:0.776 ctr:0.0052
|Article id=a110x458 topic=t0 source=s19 tag0=w0 tag1=w104 tag2=w1890 tag3=w0 |Metrics age:34.9 length:0.315 ctr:0.0355
|Article id=a110x1956 topic=t8 source=s15 tag0=w10 tag1=w3 tag2=w890 tag3=w4 |Metrics age:7.3 length:0.049 ctr:0.0455
|Article id=a110x1011 topic=t7 source=s0 tag0=w308 tag1=w6 tag2=w67 tag3=w46 |Metrics age:8.7 length:0.224 ctr:0.0756
|Article id=a110x869 topic=t11 source=s6 tag0=w0 tag1=w21 tag2=w1366 tag3=w398 |Metrics age:6.5 length:0.99 ctr:0.0705
|Article id=a110x1739 topic=t2 source=s13 tag0=w152 tag1=w60 tag2=w52 tag3=w1354 |Metrics age:1.3 length:0.128 ctr:0.0115
|Article id=a110x1424 topic=t8 source=s23 tag0=w1618 tag1=w0 tag2=w706 tag3=w2920 |Metrics age:10.2 length:0.17 ctr:0.0962
|Article id=a110x961 topic=t2 source=s12 tag0=w100 tag1=w2840 tag2=w2994 tag3=w668 |Metrics age:24 length:0.681 ctr:0.0483
|Article id=a110x258 topic=t9 source=s1 tag0=w0 tag1=w206 tag2=w16 tag3=w9 |Metrics age:41.5 length:0.638 ctr:0.0823
|Article id=a110x598 topic=t9 source=s41 tag0=w2571 tag1=w346 tag2=w172 tag3=w3 |Metrics age:12.8 length:0.299 ctr:0.029
|Article id=a110x1511 topic=t11 source=s47 tag0=w724 tag1=w99 tag2=w0 tag3=w26 |Metrics age:35.4 length:0.082 ctr:0.0433
|Article id=a110x187 topic=t8 source=s37 tag0=w1004 tag1=w1 tag2=w548 tag3=w110 |Metrics age:1.7 length:0.05 ctr:0.0986
|Article id=a110x188 topic=t1 source=s0 tag0=w111 tag1=w625 tag2=w35 tag3=w2390 |Metrics age:11.8 length:0.34 ctr:0.0017
|Article id=a110x1952 topic=t8 source=s6 tag0=w7 tag1=w1 tag2=w2 tag3=w2754 |Metrics age length:0.494 ctr:0.0682
|Article id=a110x1917 topic=t4 source=s7 tag0=w28 tag1=w107 tag2=w0 tag3=w72 |Metrics age:19.4 length:0.918 ctr:0.023
|Article id=a110x1751 topic=t2 source=s1 tag0=w287 tag1=w399 tag2=w395 tag3=w1 |Metrics age:34.7 length:0.749 ctr:0.0768
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329

shared |User segment=g5 country=c0 id=u110x15555 read0=w0 read1=w164 read2=w51 read3=w13 read4=w181 read5=w2359 read6=w16 e0:-0.1926 e1:0.9406 e2:-2.1435 e3:-0.3231 |Visit device=d2 hour=h13 weekday=w1 referrer=r8
|Article id=a110x43 topic=t1 source=s0 tag0=w14 tag1=w179 tag2=w5 tag3=w63 |Metrics age:30.8 length:0.068 ctr:0.072
|Article id=a110x317 topic=t8 source=s2 tag0=w475 tag1=w2 tag2=w1640 tag3=w861 |Metrics age:26.7 length:0.425 ctr:0.0479
|Article id=a110x795 topic=t1 source=s50 tag0=w585 tag1=w89 tag2=w35 tag3=w348 |Metrics age:8.1 length:0.797 ctr:0.0449
|Article id=a110x1770 topic=t1 source=s0 tag0=w1592 tag1=w7 tag2=w793 tag3=w179 |Metrics age:10.1 length:0.988 ctr:0.026
|Article id=a110x1356 topic=t3 source=s13 tag0=w1873 tag1=w0 tag2=w6 tag3=w69 |Metrics age:14.2 length:0.303 ctr:0.0209
|Article id=a110x450 topic=t10 source=s28 tag0=w129 tag1=w1530 tag2=w1635 tag3=w10 |Metrics age:28.6 length:0.623 ctr:0.0173
|Article id=a110x640 topic=t1 source=s11 tag0=w809 tag1=w153 tag2=w71 tag3=w1 |Metrics age:45.3 length:0.711 ctr:0.0373
|Article id=a110x1888 topic=t7 source=s14 tag0=w450 tag1=w37 tag2=w29 tag3=w921 |Metrics age:20.1 length:0.251 ctr:0.002
|Article id=a110x136 topic=t6 source=s8 tag0=w17 tag1=w3 tag2=w0 tag3=w1 |Metrics age:9.9 length:0.611 ctr:0.0249
|Article id=a110x1892 topic=t5 source=s13 tag0=w107 tag1=w1102 tag2=w4 tag3=w44 |Metrics age:8.8 length:0.254 ctr:0.0324
|Article id=a110x597 topic=t8 source=s2 tag0=w1 tag1=w2 tag2=w9 tag3=w1 |Metrics age:7.9 length:0.065 ctr:0.0026
0:0:0.025 |Article id=a110x839 topic=t1 source=s0 tag0=w431 tag1=w36 tag2=w34 tag3=w857 |Metrics age:34.2 length:0.09 ctr:0.0838
|Article id=a110x276 topic=t5 source=s21 tag0=w148 tag1=w1610 tag2=w485 tag3=w7 |Metrics age:31.1 length:0.548 ctr:0.0257
|Article id=a110x1098 topic=t8 source=s6 tag0=w1936 tag1=w1741 tag2=w44 tag3=w141 |Metrics age:0.1 length:0.051 ctr:0.0121
|Article id=a110x141 topic=t0 source=s16 tag0=w17 tag1=w2 tag2=w51 tag3=w13 |Metrics age:31 length:0.265 ctr:0.0383
|Article id=a110x675 topic=t6 source=s18 tag0=w610 tag1=w2667 tag2=w132 tag3=w409 |Metrics age:33 length:0.973 ctr:0.1009
|Article id=a110x794 topic=t5 source=s0 tag0=w104 tag1=w288 tag2=w1543 tag3=w13 |Metrics age:10.9 length:0.868 ctr:0.0182
|Article id=a110x1005 topic=t10 source=s4 tag0=w1240 tag1=w2470 tag2=w59 tag3=w195 |Metrics age:12.9 length:1.01 ctr:0.0973
|Article id=a110x1335 topic=t2 source=s27 tag0=w60 tag1=w477 tag2=w33 tag3=w110 |Metrics age:28.5 length:0.423 ctr:0.0618
|Article id=a110x1006 topic=t4 source=s16 tag0=w0 tag1=w79 tag2=w622 tag3=w2047 |Metrics age:21.4 length:0.472 ctr:0.0013

shared |User segment=g5 country=c2 id=u110x6633 read0=w263 read1=w2 read2=w164 read3=w91 read4=w75 read5=w10 read6=w98 e0:0.2366 e1:1.4261 e2:0.208 e3:0.168 |Visit device=d2 hour=h20 weekday=w2 referrer=r0
|Article id=a110x629 topic=t2 source=s7 tag0=w11 tag1=w191 tag2=w5 tag3=w3 |Metrics age:21.2 length:0.544 ctr:0.029
|Article id=a110x1114 topic=t8 source=s1 tag0=w5 tag1=w0 tag2=w19 tag3=w60 |Metrics age:23.5 length:0.638 ctr:0.0724
|Article id=a110x143 topic=t4 source=s0 tag0=w3 tag1=w0 tag2=w1047 tag3=w343 |Metrics age:42.1 length:0.214 ctr:0.0292
|Article id=a110x1510 topic=t3 source=s10 tag0=w266 tag1=w69 tag2=w89 tag3=w1766 |Metrics age:11.8 length:0.128 ctr:0.0728
|Article id=a110x1631 topic=t10 source=s0 tag0=w0 tag1=w2 tag2=w97 tag3=w51 |Metrics age:9.7 length:0.881 ctr:0.0109
|Article id=a110x230 topic=t9 source=s37 tag0=w0 tag1=w173 tag2=w286 tag3=w0 |Metrics age:35.8 length:0.18 ctr:0.0603
0:0:0.025 |Article id=a110x1345 topic=t10 source=s11 tag0=w5 tag1=w924 tag2=w57 tag3=w576 |Metrics age:19.5 length:0.491 ctr:0.0428
|Article id=a110x471 topic=t2 source=s5 tag0=w1307 tag1=w2 tag2=w1787 tag3=w1 |Metrics age:38.5 length:0.19 ctr:0.0398
|Article id=a110x659 topic=t2 source=s1 tag0=w66 tag1=w0 tag2=w265 tag3=w1506 |Metrics age:7.1 length:0.397 ctr:0.0535
|Article id=a110x648 topic=t10 source=s31 tag0=w7 tag1=w1 tag2=w183 tag3=w783 |Metrics age:16.4 length:0.088 ctr:0.089
|Article id=a110x1797 topic=t1 source=s9 tag0=w50 tag1=w24 tag2=w1138 tag3=w1 |Metrics age:33.8 length:0.874 ctr:0.0524
|Article id=a110x1818 topic=t2 source=s4 tag0=w1606 tag1=w13 tag2=w31 tag3=w1 |Metrics age:43.8 length:0.665 ctr:0.1002
|Article id=a110x1182 topic=t9 source=s11 tag0=w4 tag1=w1260 tag2=w2692 tag3=w2675 |Metrics age:28.8 length:0.587 ctr:0.1002
|Article id=a110x745 topic=t5 source=s38 tag0=w84 tag1=w2 tag2=w202 tag3=w6 |Metrics age:12.4 length:0.229 ctr:0.0019
|Article id=a110x1982 topic=t11 source=s6 tag0=w100 tag1=w275 tag2=w2606 tag3=w0 |Metrics age:6.2 length:0.206 ctr:0.0639
|Article id=a110x1905 topic=t9 source=s12 tag0=w409 tag1=w505 tag2=w22 tag3=w608 |Metrics age:11.9 length:0.286 ctr:0.0671
|Article id=a110x495 topic=t8 source=s58 tag0=w26 tag1=w6 tag2=w376 tag3=w1083 |Metrics age:30.3 length:0.686 ctr:0.0134
|Article id=a110x1420 topic=t8 source=s0 tag0=w3 tag1=w1412 tag2=w0 tag3=w0 |Metrics age:25.6 length:0.678 ctr:0.0933
|Article id=a110x1023 topic=t0 source=s5 tag0=w1 tag1=w1 tag2=w15 tag3=w0 |Metrics age:15.8 length:0.223 ctr:0.0459
|Article id=a110x294 topic=t0 source=s48 tag0=w2072 tag1=w2081 tag2=w2 tag3=w1 |Metrics age:29.6 length:0.374 ctr:0.0906

shared |User segment=g6 country=c5 id=u110x4 read0=w25 read1=w15 read2=w75 read3=w147 read4=w4 read5=w1 read6=w0 e0:-1.9399 e1:-0.1648 e2:-0.2779 e3:1.3707 |Visit device=d2 hour=h4 weekday=w4 referrer=r16
|Article id=a110x455 topic=t1 source=s6 tag0=w297 tag1=w43 tag2=w1 tag3=w44 |Metrics age:25.4 length:0.72 ctr:0.0628
|Article id=a110x881 topic=t6 source=s0 tag0=w1 tag1=w16 tag2=w141 tag3=w129 |Metrics age:16.5 length:0.624 ctr:0.0014
|Article id=a110x895 topic=t9 source=s6 tag0=w14 tag1=w0 tag2=w1 tag3=w2 |Metrics age:43.3 length:0.43 ctr:0.0174
|Article id=a110x1752 topic=t9 source=s26 tag0=w0 tag1=w1358 tag2=w6 tag3=w1296 |Metrics age:41.5 length:0.708 ctr:0.0507
0:0:0.525 |Article id=a110x1490 topic=t3 source=s0 tag0=w2698 tag1=w34 tag2=w58 tag3=w4 |Metrics age:23.7 length:0.993 ctr:0.0899
|Article id=a110x343 topic=t1 source=s0 tag0=w2651 tag1=w0 tag2=w0 tag3=w0 |Metrics age:39.2 length:0.565 ctr:0.0682
|Article id=a110x463 topic=t1 source=s1 tag0=w72 tag1=w197 tag2=w7 tag3=w0 |Metrics age:7.8 length:0.909 ctr:0.0226
|Article id=a110x34 topic=t2 source=s20 tag0=w21 tag1=w5 tag2=w2096 tag3=w69 |Metrics age:17.4 length:0.499 ctr:0.005
|Article id=a110x1329 topic=t8 source=s0 tag0=w51 tag1=w224 tag2=w308 tag3=w0 |Metrics age:8.9 length:0.665 ctr:0.0723
|Article id=a110x820 topic=t5 source=s20 tag0=w2 tag1=w115 tag2=w16 tag3=w882 |Metrics age:10.9 length:0.246 ctr:0.0568
|Article id=a110x764 topic=t2 source=s1 tag0=w0 tag1=w513 tag2=w17 tag3=w300 |Metrics age:29.7 length:0.888 ctr:0.0477
|Article id=a110x370 topic=t4 source=s1 tag0=w86 tag1=w1614 tag2=w0 tag3=w389 |Metrics age:3.7 length:0.155 ctr:0.0542
|Article id=a110x1811 topic=t0 source=s1 tag0=w23 tag1=w1 tag2=w405 tag3=w2057 |Metrics age:22.7 length:0.136 ctr:0.0639
|Article id=a110x1308 topic=t3 source=s6 tag0=w26 tag1=w281 tag2=w96 tag3=w47 |Metrics age:1.7 length:0.949 ctr:0.0559
|Article id=a110x1379 topic=t1 source=s0 tag0=w1282 tag1=w886 tag2=w1395 tag3=w23 |Metrics age:20 length:0.087 ctr:0.0876
|Article id=a110x384 topic=t9 source=s5 tag0=w1432 tag1=w26 tag2=w130 tag3=w0 |Metrics age:11.2 length:0.802 ctr:0.0695
|Article id=a110x656 topic=t9 source=s0 tag0=w1441 tag1=w12 tag2=w15 tag3=w2680 |Metrics age:41.1 length:0.689 ctr:0.0124
|Article id=a110x1765 topic=t2 source=s21 tag0=w29 tag1=w41 tag2=w629 tag3=w490 |Metrics age:42.7 length:0.749 ctr:0.0585
|Article id=a110x1614 topic=t4 source=s12 tag0=w0 tag1=w8 tag2=w2 tag3=w0 |Metrics age:3.3 length:0.828 ctr:0.0664
|Article id=a110x1284 topic=t6 source=s41 tag0=w2 tag1=w660 tag2=w15 tag3=w1 |Metrics age:3.1 length:0.06 ctr:0.0481

shared |User segment=g1 country=c1 id=u110x20912 read0=w389 read1=w5 read2=w249 read3=w0 read4=w1 read5=w14 read6=w6 e0:-0.7378 e1:0.925 e2:-1.1225 e3:-0.687 |Visit device=d1 hour=h2 weekday=w4 referrer=r3
|Article id=a110x62 topic=t5 source=s5 tag0=w2 tag1=w8 tag2=w600 tag3=w23 |Metrics age:43.2 length:0.085 ctr:0.0416
|Article id=a110x1370 topic=t6 source=s9 tag0=w24 tag1=w1659 tag2=w246 tag3=w2974 |Metrics age:25.3 length:0.935 ctr:0.0738
|Article id=a110x421 topic=t11 source=s3 tag0=w1322 tag1=w123 tag2=w0 tag3=w10 |Metrics age:22.4 length:0.556 ctr:0.0048
|Article id=a110x1947 topic=t4 source=s2 tag0=w17 tag1=w1 tag2=w27 tag3=w38 |Metrics age:29 length:0.638 ctr:0.0517
|Article id=a110x1868 topic=t7 source=s0 tag0=w0 tag1=w23 tag2=w31 tag3=w89 |Metrics age:39 length:0.755 ctr:0.084
|Article id=a110x1455 topic=t8 source=s1 tag0=w0 tag1=w16 tag2=w90 tag3=w9 |Metrics age:41.5 length:0.52 ctr:0.0427
|Article id=a110x189 topic=t4 source=s35 tag0=w59 tag1=w723 tag2=w108 tag3=w3 |Metrics age:16.4 length:0.672 ctr:0.0568
|Article id=a110x298 topic=t9 source=s34 tag0=w20 tag1=w2 tag2=w2392 tag3=w3 |Metrics age:26.1 length:0.551 ctr:0.0072
|Article id=a110x826 topic=t11 source=s0 tag0=w1 tag1=w0 tag2=w821 tag3=w3 |Metrics age:10 length:0.023 ctr:0.0403
|Article id=a110x1648 topic=t1 source=s0 tag0=w2113 tag1=w16 tag2=w1952 tag3=w502 |Metrics age:9.1 length:0.866 ctr:0.0035
|Article id=a110x1554 topic=t1 source=s26 tag0=w35 tag1=w4 tag2=w5 tag3=w1 |Metrics age:1.5 length:0.484 ctr:0.0528
|Article id=a110x1238 topic=t4 source=s13 tag0=w5 tag1=w1117 tag2=w1019 tag3=w138 |Metrics age:5 length:0.441 ctr:0.0821
|Article id=a110x1986 topic=t3 source=s1 tag0=w59 tag1=w14 tag2=w46 tag3=w2 |Metrics age:3.1 length:0.245 ctr:0.0031
|Article id=a110x1284 topic=t6 source=s41 tag0=w2 tag1=w660 tag2=w15 tag3=w1 |Metrics age:3.1 length:0.06 ctr:0.0481
|Article id=a110x1308 topic=t3 source=s6 tag0=w26 tag1=w281 tag2=w96 tag3=w47 |Metrics age:1.7 length:0.949 ctr:0.0559
|Article id=a110x592 topic=t5 source=s32 tag0=w0 tag1=w587 tag2=w1 tag3=w306 |Metrics age:47.6 length:0.577 ctr:0.0143
|Article id=a110x1598 topic=t5 source=s0 tag0=w20 tag1=w521 tag2=w176 tag3=w1 |Metrics age:16.6 length:0.445 ctr:0.0869
0:-1:0.025 |Article id=a110x566 topic=t9 source=s17 tag0=w1474 tag1=w184 tag2=w41 tag3=w490 |Metrics age:24.9 length:0.557 ctr:0.0042
|Article id=a110x1970 topic=t8 source=s8 tag0=w37 tag1=w352 tag2=w3 tag3=w33 |Metrics age:8.9 length:0.588 ctr:0.0606
|Article id=a110x1664 topic=t9 source=s48 tag0=w0 tag1=w604 tag2=w235 tag3=w36 |Metrics age:38.2 length:0.564 ctr:0.0533

shared |User segment=g6 country=c1 id=u110x0 read0=w0 read1=w1261 read2=w56 read3=w208 read4=w1386 read5=w12 read6=w1 e0:-0.0801 e1:-1.1555 e2:-1.7166 e3:1.2748 |Visit device=d2 hour=h20 weekday=w3 referrer=r18
|Article id=a110x1841 topic=t2 source=s2 tag0=w5 tag1=w2244 tag2=w432 tag3=w584 |Metrics age:8.2 length:0.477 ctr:0.0194
|Article id=a110x1848 topic=t1 source=s2 tag0=w481 tag1=w2722 tag2=w369 tag3=w1 |Metrics age:25.9 length:0.708 ctr:0.0141
|Article id=a110x1981 topic=t10 source=s29 tag0=w10 tag1=w503 tag2=w973 tag3=w49 |Metrics age:45.4 length:0.928 ctr:0.0788
|Article id=a110x1204 topic=t6 source=s20 tag0=w1 tag1=w296 tag2=w753 tag3=w63 |Metrics age:39.6 length:0.903 ctr:0.0809
|Article id=a110x624 topic=t6 source=s15 tag0=w0 tag1=w0 tag2=w30 tag3=w667 |Metrics age:33.9 length:0.21 ctr:0.0373
|Article id=a110x894 topic=t2 source=s29 tag0=w37 tag1=w3 tag2=w26 tag3=w1160 |Metrics age:25.9 length:0.907 ctr:0.0879
|Article id=a110x1566 topic=t2 source=s22 tag0=w1743 tag1=w2859 tag2=w2 tag3=w14 |Metrics age:13.4 length:0.625 ctr:0.075
|Article id=a110x370 topic=t4 source=s1 tag0=w86 tag1=w1614 tag2=w0 tag3=w389 |Metrics age:3.7 length:0.155 ctr:0.0542
|Article id=a110x1921 topic=t0 source=s2 tag0=w4 tag1=w1 tag2=w183 tag3=w141 |Metrics age:15.8 length:0.853 ctr:0.0465
0:0:0.525 |Article id=a110x35 topic=t4 source=s0 tag0=w1465 tag1=w45 tag2=w1264 tag3=w41 |Metrics age:14.4 length:0.266 ctr:0.0978
|Article id=a110x1885 topic=t2 source=s9 tag0=w608 tag1=w6 tag2=w111 tag3=w16 |Metrics age:14.9 length:0.555 ctr:0.081
|Article id=a110x253 topic=t9 source=s0 tag0=w1 tag1=w171 tag2=w4 tag3=w372 |Metrics age:13.1 length:0.279 ctr:0.0415
|Article id=a110x289 topic=t3 source=s1 tag0=w60 tag1=w700 tag2=w0 tag3=w814 |Metrics age:6.9 length:0.587 ctr:0.0458
|Article id=a110x541 topic=t3 source=s48 tag0=w9 tag1=w1669 tag2=w732 tag3=w89 |Metrics age:24.4 length:0.622 ctr:0.0835
|Article id=a110x1516 topic=t10 source=s1 tag0=w353 tag1=w2 tag2=w2 tag3=w5 |Metrics age:39.8 length:0.647 ctr:0.0645
|Article id=a110x939 topic=t6 source=s37 tag0=w203 tag1=w0 tag2=w269 tag3=w209 |Metrics age:24.4 length:0.542 ctr:0.0739
|Article id=a110x328 topic=t2 source=s39 tag0=w0 tag1=w279 tag2=w0 tag3=w1042 |Metrics age:48.1 length:1.007 ctr:0.0066
|Article id=a110x220 topic=t4 source=s8 tag0=w1452 tag1=w281 tag2=w335 tag3=w484 |Metrics age:9.8 length:0.338 ctr:0.0555
|Article id=a110x627 topic=t5 source=s12 tag0=w24 tag1=w1 tag2=w5 tag3=w923 |Metrics age:43.7 length:0.545 ctr:0.0139
|Article id=a110x1294 topic=t4 source=s19 tag0=w662 tag1=w63 tag2=w0 tag3=w79 |Metrics age:17.2 length:0.197 ctr:0.0493

shared |User segment=g3 country=c4 id=u110x1329 read0=w28 read1=w11 read2=w39 read3=w36 read4=w0 read5=w2 read6=w194 e0:0.8394 e1:0.3947 e2:-0.0674 e3:-0.0414 |Visit device=d1 hour=h11 weekday=w2 referrer=r14
|Article id=a110x1600 topic=t5 source=s3 tag0=w47 tag1=w9 tag2=w23 tag3=w2996 |Metrics age:43.9 length:0.312 ctr:0.0894
|Article id=a110x1071 topic=t3 source=s0 tag0=w1 tag1=w8 tag2=w11 tag3=w3 |Metrics age:45.3 length:0.849 ctr:0.0255
|Article id=a110x1131 topic=t7 source=s47 tag0=w276 tag1=w16 tag2=w0 tag3=w2 |Metrics age:33.4 length:0.438 ctr:0.0612
|Article id=a110x1930 topic=t8 source=s0 tag0=w964 tag1=w209 tag2=w1337 tag3=w0 |Metrics age:37 length:0.878 ctr:0.0352
|Article id=a110x1326 topic=t5 source=s8 tag0=w727 tag1=w0 tag2=w8 tag3=w48 |Metrics age:22.5 length:0.913 ctr:0.1001
|Article id=a110x1668 topic=t9 source=s7 tag0=w3 tag1=w635 tag2=w72 tag3=w908 |Metrics age:38.5 length:0.525 ctr:0.0023
0:0:0.025 |Article id=a110x739 topic=t8 source=s9 tag0=w816 tag1=w76 tag2=w429 tag3=w315 |Metrics age:1.1 length:0.218 ctr:0.0497
|Article id=a110x1583 topic=t11 source=s1 tag0=w2379 tag1=w15 tag2=w104 tag3=w2 |Metrics age:13.3 length:0.94 ctr:0.085
|Article id=a110x1159 topic=t9 source=s24 tag0=w169 tag1=w421 tag2=w25 tag3=w0 |Metrics age:27.5 length:0.63 ctr:0.0845
|Article id=a110x1848 topic=t1 source=s2 tag0=w481 tag1=w2722 tag2=w369 tag3=w1 |Metrics age:25.9 length:0.708 ctr:0.0141
|Article id=a110x1445 topic=t8 source=s29 tag0=w4 tag1=w22 tag2=w2267 tag3=w16 |Metrics age:12.1 length:0.815 ctr:0.0744
|Article id=a110x403 topic=t1 source=s12 tag0=w10 tag1=w112 tag2=w2558 tag3=w42 |Metrics age:22.5 length:0.784 ctr:0.002
|Article id=a110x1496 topic=t1 source=s3 tag0=w134 tag1=w6 tag2=w164 tag3=w2466 |Metrics age:36.9 length:0.274 ctr:0.0562
|Article id=a110x994 topic=t10 source=s1 tag0=w177 tag1=w12 tag2=w2123 tag3=w31 |Metrics age:6.8 length:0.956 ctr:0.0056
|Article id=a110x857 topic=t11 source=s3 tag0=w12 tag1=w527 tag2=w71 tag3=w239 |Metrics age:40.5 length:0.719 ctr:0.0658
|Article id=a110x352 topic=t1 source=s14 tag0=w246 tag1=w2606 tag2=w0 tag3=w101 |Metrics age:2.1 length:0.9 ctr:0.0357
|Article id=a110x1150 topic=t1 source=s25 tag0=w1544 tag1=w0 tag2=w516 tag3=w268 |Metrics age:41.6 length:0.886 ctr:0.0218
|Article id=a110x1328 topic=t9 source=s0 tag0=w9 tag1=w2 tag2=w1 tag3=w30 |Metrics age:47.4 length:0.292 ctr:0.0386
|Article id=a110x623 topic=t6 source=s1 tag0=w447 tag1=w3 tag2=w1858 tag3=w974 |Metrics age:37.3 length:0.648 ctr:0.0081
|Article id=a110x1712 topic=t10 source=s37 tag0=w1077 tag1=w915 tag2=w1049 tag3=w10 |Metrics age:21.4 length:0.957 ctr:0.0526

shared |User segment=g0 country=c1 id=u110x43 read0=w0 read1=w24 read2=w285 read3=w292 read4=w149 read5=w1454 read6=w20 e0:-0.3303 e1:-1.2561 e2:1.7065 e3:-1.7969 |Visit device=d1 hour=h6 weekday=w4 referrer=r13
|Article id=a110x570 topic=t4 source=s4 tag0=w88 tag1=w72 tag2=w0 tag3=w49 |Metrics age:43 length:0.828 ctr:0.0245
|Article id=a110x910 topic=t4 source=s2 tag0=w0 tag1=w0 tag2=w4 tag3=w20 |Metrics age:45.9 length:0.63 ctr:0.0192
|Article id=a110x1203 topic=t6 source=s2 tag0=w584 tag1=w4 tag2=w2168 tag3=w281 |Metrics age:3.5 length:0.532 ctr:0.0734
|Article id=a110x1767 topic=t1 source=s2 tag0=w1 tag1=w1 tag2=w818 tag3=w112 |Metrics age:22.7 length:0.293 ctr:0.0027
|Article id=a110x924 topic=t6 source=s1 tag0=w1 tag1=w8 tag2=w6 tag3=w6 |Metrics age:26.6 length:0.93 ctr:0.0294
0:0:0.025 |Article id=a110x501 topic=t8 source=s0 tag0=w1 tag1=w327 tag2=w47 tag3=w30 |Metrics age:25.3 length:0.355 ctr:0.0495
|Article id=a110x1451 topic=t7 source=s0 tag0=w287 tag1=w73 tag2=w66 tag3=w416 |Metrics age:28.3 length:0.223 ctr:0.0228
|Article id=a110x1658 topic=t3 source=s1 tag0=w13 tag1=w229 tag2=w1 tag3=w1320 |Metrics age:20.7 length:0.686 ctr:0.0459
|Article id=a110x97 topic=t4 source=s31 tag0=w0 tag1=w120 tag2=w47 tag3=w0 |Metrics age:38.1 length:0.416 ctr:0.0392
|Article id=a110x1579 topic=t10 source=s40 tag0=w1 tag1=w45 tag2=w74 tag3=w75 |Metrics age:46.3 length:0.303 ctr:0.0772
|Article id=a110x1521 topic=t1 source=s43 tag0=w208 tag1=w33 tag2=w5 tag3=w50 |Metrics age:3.6 length:0.452 ctr:0.086
|Article id=a110x1837 topic=t7 source=s0 tag0=w51 tag1=w812 tag2=w15 tag3=w230 |Metrics age:16.2 length:0.211 ctr:0.044
|Article id=a110x750 topic=t7 source=s4 tag0=w38 tag1=w0 tag2=w54 tag3=w3 |Metrics age:14.8 length:0.756 ctr:0.0228
|Article id=a110x808 topic=t4 source=s0 tag0=w1141 tag1=w6 tag2=w18 tag3=w791 |Metrics age:31.4 length:0.17 ctr:0.0368
|Article id=a110x1264 topic=t8 source=s2 tag0=w1367 tag1=w0 tag2=w531 tag3=w69 |Metrics age:41.1 length:0.986 ctr:0.0134
|Article id=a110x411 topic=t5 source=s5 tag0=w1 tag1=w108 tag2=w371 tag3=w5 |Metrics age:48 length:0.315 ctr:0.095
|Article id=a110x1568 topic=t7 source=s0 tag0=w593 tag1=w10 tag2=w168 tag3=w40 |Metrics age:20.7 length:0.543 ctr:0.0381
|Article id=a110x1597 topic=t1 source=s5 tag0=w130 tag1=w0 tag2=w5 tag3=w263 |Metrics age:48 length:0.325 ctr:0.0553
|Article id=a110x223 topic=t11 source=s0 tag0=w19 tag1=w4 tag2=w1259 tag3=w92 |Metrics age:16 length:0.802 ctr:0.0671
|Article id=a110x68 topic=t6 source=s5 tag0=w28 tag1=w0 tag2=w0 tag3=w546 |Metrics age:48.1 length:0.833 ctr:0.035

shared |User segment=g1 country=c5 id=u110x24 read0=w2609 read1=w230 read2=w60 read3=w44 read4=w24 read5=w19 read6=w194 e0:0.1343 e1:-1.3763 e2:1.5498 e3:1.5344 |Visit device=d1 hour=h1 weekday=w5 referrer=r12
|Article id=a110x1400 topic=t5 source=s39 tag0=w1041 tag1=w2253 tag2=w18 tag3=w1023 |Metrics age:8.3 length:0.664 ctr:0.0869
|Article id=a110x811 topic=t5 source=s5 tag0=w2102 tag1=w1066 tag2=w50 tag3=w2966 |Metrics age:25 length:0.628 ctr:0.0198
|Article id=a110x1725 topic=t1 source=s54 tag0=w9 tag1=w431 tag2=w0 tag3=w30 |Metrics age:22.9 length:1.009 ctr:0.0172
|Article id=a110x1764 topic=t2 source=s32 tag0=w29 tag1=w5 tag2=w1 tag3=w118 |Metrics age:41.9 length:0.713 ctr:0.0703
|Article id=a110x1887 topic=t3 source=s37 tag0=w8 tag1=w0 tag2=w331 tag3=w100 |Metrics age:3 length:0.574 ctr:0.0729
|Article id=a110x1318 topic=t9 source=s4 tag0=w103 tag1=w152 tag2=w24 tag3=w46 |Metrics age:42.6 length:0.632 ctr:0.0521
|Article id=a110x1367 topic=t0 source=s47 tag0=w2 tag1=w168 tag2=w209 tag3=w3 |Metrics age:0.4 length:0.145 ctr:0.0834
|Article id=a110x1604 topic=t3 source=s24 tag0=w235 tag1=w63 tag2=w2 tag3=w15 |Metrics age:3.9 length:0.178 ctr:0.0433
|Article id=a110x1061 topic=t2 source=s2 tag0=w0 tag1=w28 tag2=w68 tag3=w1 |Metrics age:28.4 length:0.612 ctr:0.026
|Article id=a110x1429 topic=t1 source=s29 tag0=w2560 tag1=w795 tag2=w3 tag3=w95 |Metrics age:14.3 length:0.367 ctr:0.0436
|Article id=a110x919 topic=t1 source=s0 tag0=w26 tag1=w1447 tag2=w0 tag3=w2 |Metrics age:34.5 length:0.033 ctr:0.0907
|Article id=a110x791 topic=t6 source=s16 tag0=w1419 tag1=w243 tag2=w153 tag3=w225 |Metrics age:30.3 length:0.711 ctr:0.0341
|Article id=a110x648 topic=t10 source=s31 tag0=w7 tag1=w1 tag2=w183 tag3=w783 |Metrics age:16.4 length:0.088 ctr:0.089
0:0:0.525 |Article id=a110x1253 topic=t4 source=s1 tag0=w255 tag1=w35 tag2=w132 tag3=w71 |Metrics age:34.4 length:0.676 ctr:0.0913
|Article id=a110x1545 topic=t5 source=s19 tag0=w854 tag1=w0 tag2=w80 tag3=w98 |Metrics age:20.2 length:0.181 ctr:0.0626
|Article id=a110x1136 topic=t6 source=s23 tag0=w172 tag1=w779 tag2=w1114 tag3=w7 |Metrics age:20.8 length:0.324 ctr:0.0427
|Article id=a110x1666 topic=t10 source=s0 tag0=w0 tag1=w941 tag2=w3 tag3=w57 |Metrics age:25.5 length:0.318 ctr:0.0802
|Article id=a110x422 topic=t0 source=s1 tag0=w82 tag1=w0 tag2=w1924 tag3=w1153 |Metrics age:21.2 length:0.329 ctr:0.0126
|Article id=a110x824 topic=t3 source=s29 tag0=w579 tag1=w0 tag2=w20 tag3=w832 |Metrics age:44.7 length:0.547 ctr:0.0288
|Article id=a110x191 topic=t11 source=s16 tag0=w1 tag1=w19 tag2=w15 tag3=w121 |Metrics age:4.9 length:0.369 ctr:0.0439

shared |User segment=g1 country=c8 id=u110x144 read0=w610 read1=w327 read2=w36 read3=w1686 read4=w529 read5=w480 read6=w2 e0:-0.451 e1:-0.6919 e2:-0.4478 e3:-1.5432 |Visit device=d0 hour=h6 weekday=w3 referrer=r15
|Article id=a110x1938 topic=t7 source=s4 tag0=w686 tag1=w0 tag2=w518 tag3=w311 |Metrics age:10.9 length:0.257 ctr:0.0551
|Article id=a110x1253 topic=t4 source=s1 tag0=w255 tag1=w35 tag2=w132 tag3=w71 |Metrics age:34.4 length:0.676 ctr:0.0913
|Article id=a110x1047 topic=t1 source=s14 tag0=w178 tag1=w1150 tag2=w183 tag3=w8 |Metrics age:35.7 length:0.135 ctr:0.0817
|Article id=a110x92 topic=t8 source=s28 tag0=w396 tag1=w88 tag2=w1740 tag3=w251 |Metrics age:25.9 length:0.786 ctr:0.0819
|Article id=a110x1074 topic=t1 source=s14 tag0=w0 tag1=w5 tag2=w10 tag3=w36 |Metrics age:38.6 length:0.494 ctr:0.0039
|Article id=a110x891 topic=t3 source=s0 tag0=w0 tag1=w118 tag2=w5 tag3=w38 |Metrics age:13.8 length:0.383 ctr:0.0048
|Article id=a110x511 topic=t1 source=s0 tag0=w682 tag1=w67 tag2=w421 tag3=w232 |Metrics age:21 length:0.263 ctr:0.0923
|Article id=a110x1951 topic=t10 source=s5 tag0=w381 tag1=w239 tag2=w110 tag3=w2006 |Metrics age:38.5 length:0.223 ctr:0.0957
|Article id=a110x1524 topic=t7 source=s3 tag0=w172 tag1=w4 tag2=w435 tag3=w305 |Metrics age:45.5 length:0.337 ctr:0.1008
|Article id=a110x735 topic=t11 source=s0 tag0=w1 tag1=w1266 tag2=w1446 tag3=w5 |Metrics age:44.7 length:0.616 ctr:0.036
0:0:0.025 |Article id=a110x454 topic=t11 source=s0 tag0=w47 tag1=w25 tag2=w612 tag3=w714 |Metrics age:19.2 length:0.971 ctr:0.0417
|Article id=a110x1347 topic=t9 source=s0 tag0=w1 tag1=w7 tag2=w2325 tag3=w2250 |Metrics age:21.6 length:0.05 ctr:0.0422
|Article id=a110x706 topic=t6 source=s0 tag0=w705 tag1=w48 tag2=w0 tag3=w211 |Metrics age:16.3 length:0.988 ctr:0.0338
|Article id=a110x1801 topic=t7 source=s9 tag0=w918 tag1=w368 tag2=w5 tag3=w156 |Metrics age:29 length:0.183 ctr:0.0564
|Article id=a110x1082 topic=t9 source=s1 tag0=w778 tag1=w54 tag2=w1171 tag3=w85 |Metrics age:42.5 length:0.463 ctr:0.0408
|Article id=a110x34 topic=t2 source=s20 tag0=w21 tag1=w5 tag2=w2096 tag3=w69 |Metrics age:17.4 length:0.499 ctr:0.005
|Article id=a110x1199 topic=t8 source=s2 tag0=w3 tag1=w831 tag2=w2 tag3=w2 |Metrics age:8.7 length:0.499 ctr:0.0571
|Article id=a110x949 topic=t3 source=s2 tag0=w1 tag1=w9 tag2=w2 tag3=w0 |Metrics age:33.3 length:0.492 ctr:0.0702
|Article id=a110x498 topic=t5 source=s0 tag0=w17 tag1=w6 tag2=w4 tag3=w1487 |Metrics age:41.3 length:0.551 ctr:0.0182
|Article id=a110x1065 topic=t6 source=s1 tag0=w27 tag1=w2122 tag2=w89 tag3=w494 |Metrics age:38.8 length:0.737 ctr:0.0046

shared |User segment=g7 country=c0 id=u110x133 read0=w229 read1=w360 read2=w139 read3=w217 read4=w6 read5=w94 read6=w361 e0:-1.4128 e1:2.1773 e2:1.8231 e3:-0.6978 |Visit device=d2 hour=h2 weekday=w5 referrer=r13
|Article id=a110x1855 topic=t10 source=s3 tag0=w30 tag1=w1 tag2=w397 tag3=w130 |Metrics age:47.1 length:0.668 ctr:0.0072
|Article id=a110x764 topic=t2 source=s1 tag0=w0 tag1=w513 tag2=w17 tag3=w300 |Metrics age:29.7 length:0.888 ctr:0.0477
0:-1:0.025 |Article id=a110x874 topic=t1 source=s1 tag0=w233 tag1=w1632 tag2=w81 tag3=w1 |Metrics age:45.9 length:0.776 ctr:0.0052
|Article id=a110x282 topic=t7 source=s16 tag0=w0 tag1=w0 tag2=w6 tag3=w5 |Metrics age:43.1 length:0.87 ctr:0.0139
|Article id=a110x1181 topic=t10 source=s43 tag0=w3 tag1=w0 tag2=w110 tag3=w431 |Metrics age:45.3 length:0.58 ctr:0.0442
|Article id=a110x1733 topic=t5 source=s4 tag0=w135 tag1=w1120 tag2=w6 tag3=w333 |Metrics age:9.6 length:0.046 ctr:0.0883
|Article id=a110x726 topic=t1 source=s6 tag0=w952 tag1=w5 tag2=w26 tag3=w55 |Metrics age:16.7 length:0.377 ctr:0.042
|Article id=a110x1229 topic=t6 source=s26 tag0=w42 tag1=w2572 tag2=w0 tag3=w0 |Metrics age:10.6 length:0.452 ctr:0.0516
|Article id=a110x861 topic=t3 source=s42 tag0=w1578 tag1=w30 tag2=w3 tag3=w371 |Metrics age:12.5 length:0.089 ctr:0.0966
|Article id=a110x665 topic=t0 source=s58 tag0=w14 tag1=w2826 tag2=w94 tag3=w106 |Metrics age:1.8 length:0.531 ctr:0.088
|Article id=a110x1551 topic=t8 source=s30 tag0=w102 tag1=w934 tag2=w4 tag3=w31 |Metrics age:35.6 length:0.15 ctr:0.0043
|Article id=a110x961 topic=t2 source=s12 tag0=w100 tag1=w2840 tag2=w2994 tag3=w668 |Metrics age:24 length:0.681 ctr:0.0483
|Article id=a110x752 topic=t9 source=s5 tag0=w93 tag1=w821 tag2=w887 tag3=w27 |Metrics age:47.1 length:0.101 ctr:0.0089
|Article id=a110x725 topic=t0 source=s1 tag0=w11 tag1=w18 tag2=w4 tag3=w22 |Metrics age:27.8 length:0.514 ctr:0.0398
|Article id=a110x1144 topic=t4 source=s9 tag0=w9 tag1=w36 tag2=w81 tag3=w98 |Metrics age:19.6 length:0.646 ctr:0.0425
|Article id=a110x116 topic=t11 source=s17 tag0=w2 tag1=w9 tag2=w43 tag3=w132 |Metrics age:19.1 length:0.486 ctr:0.0951
|Article id=a110x1656 topic=t1 source=s11 tag0=w217 tag1=w130 tag2=w156 tag3=w12 |Metrics age:33.1 length:0.849 ctr:0.0635
|Article id=a110x662 topic=t5 source=s58 tag0=w327 tag1=w95 tag2=w73 tag3=w11 |Metrics age:16.8 length:0.2 ctr:0.0195
|Article id=a110x80 topic=t5 source=s12 tag0=w149 tag1=w15 tag2=w496 tag3=w214 |Metrics age:8.2 length:0.102 ctr:0.058
|Article id=a110x1474 topic=t1 source=s22 tag0=w1804 tag1=w166 tag2=w4 tag3=w81 |Metrics age:19 length:0.288 ctr:0.0366

shared |User segment=g2 country=c23 id=u110x0 read0=w0 read1=w1517 read2=w1798 read3=w2594 read4=w33 read5=w201 read6=w660 e0:0.1262 e1:1.7305 e2:1.0836 e3:-1.6404 |Visit device=d1 hour=h10 weekday=w1 referrer=r9
|Article id=a110x1365 topic=t10 source=s25 tag0=w941 tag1=w15 tag2=w719 tag3=w41 |Metrics age:35.3 length:0.089 ctr:0.0985
|Article id=a110x1195 topic=t0 source=s44 tag0=w275 tag1=w23 tag2=w33 tag3=w0 |Metrics age:30.4 length:0.9 ctr:0.1008
|Article id=a110x431 topic=t0 source=s1 tag0=w9 tag1=w47 tag2=w522 tag3=w1 |Metrics age:42.5 length:0.264 ctr:0.0356
|Article id=a110x45 topic=t6 source=s8 tag0=w169 tag1=w51 tag2=w45 tag3=w78 |Metrics age:12.8 length:0.053 ctr:0.0553
|Article id=a110x1584 topic=t3 source=s24 tag0=w5 tag1=w839 tag2=w2 tag3=w2585 |Metrics age:19.9 length:0.142 ctr:0.0716
|Article id=a110x56 topic=t8 source=s19 tag0=w7 tag1=w79 tag2=w82 tag3=w85 |Metrics age:13 length:0.41 ctr:0.0572
|Article id=a110x495 topic=t8 source=s58 tag0=w26 tag1=w6 tag2=w376 tag3=w1083 |Metrics age:30.3 length:0.686 ctr:0.0134
|Article id=a110x67 topic=t5 source=s5 tag0=w54 tag1=w4 tag2=w0 tag3=w7 |Metrics age:13.6 length:0.328 ctr:0.0417
|Article id=a110x1562 topic=t11 source=s17 tag0=w960 tag1=w1511 tag2=w268 tag3=w2 |Metrics age:15.3 length:0.305 ctr:0.0826
|Article id=a110x428 topic=t11 source=s0 tag0=w134 tag1=w959 tag2=w1134 tag3=w7 |Metrics age:20.7 length:0.62 ctr:0.0881
|Article id=a110x800 topic=t0 source=s0 tag0=w501 tag1=w10 tag2=w968 tag3=w195 |Metrics age:14.8 length:0.603 ctr:0.0428
|Article id=a110x1886 topic=t1 source=s6 tag0=w3 tag1=w27 tag2=w0 tag3=w2814 |Metrics age:12.2 length:0.039 ctr:0.0541
0:0:0.025 |Article id=a110x1934 topic=t10 source=s13 tag0=w0 tag1=w357 tag2=w8 tag3=w200 |Metrics age:34.1 length:0.613 ctr:0.0117
|Article id=a110x1948 topic=t8 source=s0 tag0=w7 tag1=w396 tag2=w2 tag3=w78 |Metrics age:2.3 length:0.157 ctr:0.0391
|Article id=a110x284 topic=t4 source=s25 tag0=w217 tag1=w1265 tag2=w2 tag3=w7 |Metrics age:29.7 length:0.444 ctr:0.0522
|Article id=a110x201 topic=t2 source=s28 tag0=w1 tag1=w5 tag2=w118 tag3=w96 |Metrics age:36.5 length:0.438 ctr:0.0865
|Article id=a110x458 topic=t0 source=s19 tag0=w0 tag1=w104 tag2=w1890 tag3=w0 |Metrics age:34.9 length:0.315 ctr:0.0355
|Article id=a110x526 topic=t5 source=s4 tag0=w254 tag1=w9 tag2=w0 tag3=w1007 |Metrics age:36.1 length:0.257 ctr:0.0443
|Article id=a110x1587 topic=t8 source=s0 tag0=w25 tag1=w6 tag2=w281 tag3=w102 |Metrics age:47.1 length:0.906 ctr:0.0114
|Article id=a110x180 topic=t5 source=s1 tag0=w635 tag1=w14 tag2=w480 tag3=w68 |Metrics age:45.5 length:0.41 ctr:0.0265

shared |User segment=g2 country=c26 id=u110x521 read0=w601 read1=w84 read2=w53 read3=w620 read4=w4 read5=w8 read6=w1 e0:1.2314 e1:-1.6228 e2:0.1103 e3:-0.9671 |Visit device=d2 hour=h12 weekday=w1 referrer=r7
|Article id=a110x1289 topic=t11 source=s42 tag0=w4 tag1=w346 tag2=w498 tag3=w2772 |Metrics age length:0.211 ctr:0.0999
|Article id=a110x1440 topic=t4 source=s1 tag0=w104 tag1=w2 tag2=w124 tag3=w2 |Metrics age:47.8 length:0.221 ctr:0.0508
|Article id=a110x1371 topic=t4 source=s0 tag0=w48 tag1=w0 tag2=w410 tag3=w229 |Metrics age:24.3 length:0.895 ctr:0.0829
|Article id=a110x1411 topic=t2 source=s10 tag0=w2 tag1=w17 tag2=w0 tag3=w0 |Metrics age:13.1 length:0.282 ctr:0.0163
|Article id=a110x1469 topic=t8 source=s6 tag0=w11 tag1=w4 tag2=w1578 tag3=w6 |Metrics age:28.5 length:0.681 ctr:0.0046
0:0:0.025 |Article id=a110x1260 topic=t4 source=s5 tag0=w6 tag1=w81 tag2=w1299 tag3=w642 |Metrics age:4 length:0.764 ctr:0.0994
|Article id=a110x870 topic=t0 source=s49 tag0=w74 tag1=w0 tag2=w2 tag3=w14 |Metrics age:11.5 length:0.374 ctr:0.0798
|Article id=a110x829 topic=t8 source=s0 tag0=w46 tag1=w8 tag2=w2569 tag3=w40 |Metrics age:3.3 length:0.381 ctr:0.0092
|Article id=a110x741 topic=t2 source=s38 tag0=w2 tag1=w1936 tag2=w0 tag3=w10 |Metrics age:30.5 length:0.735 ctr:0.087
|Article id=a110x1653 topic=t6 source=s5 tag0=w57 tag1=w2 tag2=w1948 tag3=w112 |Metrics age:9.5 length:0.636 ctr:0.0275
|Article id=a110x1054 topic=t5 source=s1 tag0=w2563 tag1=w54 tag2=w1 tag3=w147 |Metrics age:42.4 length:0.567 ctr:0.049
|Article id=a110x970 topic=t2 source=s12 tag0=w1 tag1=w2658 tag2=w710 tag3=w14 |Metrics age:5.4 length:0.638 ctr:0.0927
|Article id=a110x1396 topic=t0 source=s47 tag0=w1692 tag1=w17 tag2=w506 tag3=w756 |Metrics age:16.2 length:0.284 ctr:0.0392
|Article id=a110x1122 topic=t6 source=s2 tag0=w1 tag1=w1728 tag2=w1 tag3=w848 |Metrics age:41.6 length:0.161 ctr:0.0446
|Article id=a110x1966 topic=t6 source=s2 tag0=w381 tag1=w4 tag2=w27 tag3=w1 |Metrics age:33.9 length:0.958 ctr:0.0445
|Article id=a110x589 topic=t10 source=s0 tag0=w12 tag1=w55 tag2=w34 tag3=w101 |Metrics age:6.4 length:0.83 ctr:0.0455
|Article id=a110x318 topic=t10 source=s37 tag0=w1649 tag1=w102 tag2=w2620 tag3=w76 |Metrics age:47.3 length:0.581 ctr:0.0377
|Article id=a110x904 topic=t4 source=s2 tag0=w21 tag1=w84 tag2=w2681 tag3=w10 |Metrics age:32.8 length:0.753 ctr:0.0179
|Article id=a110x515 topic=t0 source=s0 tag0=w45 tag1=w70 tag2=w4 tag3=w96 |Metrics age:2.8 length:0.015 ctr:0.0271
|Article id=a110x171 topic=t9 source=s29 tag0=w178 tag1=w8 tag2=w1 tag3=w336 |Metrics age:17.5 length:0.977 ctr:0.0851

shared |User segment=g3 country=c26 id=u110x1068 read0=w29 read1=w52 read2=w95 read3=w12 read4=w46 read5=w12 read6=w414 e0:0.0556 e1:0.924 e2:-0.788 e3:-1.0027 |Visit device=d1 hour=h15 weekday=w4 referrer=r12
|Article id=a110x592 topic=t5 source=s32 tag0=w0 tag1=w587 tag2=w1 tag3=w306 |Metrics age:47.6 length:0.577 ctr:0.0143
|Article id=a110x546 topic=t2 source=s0 tag0=w25 tag1=w11 tag2=w201 tag3=w0 |Metrics age:43.9 length:0.45 ctr:0.0661
|Article id=a110x991 topic=t9 source=s35 tag0=w59 tag1=w2 tag2=w719 tag3=w91 |Metrics age:35.4 length:0.625 ctr:0.0107
|Article id=a110x1402 topic=t6 source=s1 tag0=w2091 tag1=w14 tag2=w78 tag3=w27 |Metrics age:47.7 length:0.24 ctr:0.0594
|Article id=a110x1483 topic=t4 source=s25 tag0=w1646 tag1=w0 tag2=w54 tag3=w12 |Metrics age:43.4 length:0.739 ctr:0.0811
|Article id=a110x315 topic=t7 source=s15 tag0=w76 tag1=w47 tag2=w998 tag3=w1 |Metrics age:39 length:0.347 ctr:0.0736
|Article id=a110x1583 topic=t11 source=s1 tag0=w2379 tag1=w15 tag2=w104 tag3=w2 |Metrics age:13.3 length:0.94 ctr:0.085
|Article id=a110x1878 topic=t11 source=s43 tag0=w77 tag1=w17 tag2=w929 tag3=w2 |Metrics age:11.3 length:0.959 ctr:0.0417
|Article id=a110x540 topic=t9 source=s9 tag0=w0 tag1=w327 tag2=w4 tag3=w1021 |Metrics age:36.4 length:0.578 ctr:0.0627
|Article id=a110x845 topic=t2 source=s24 tag0=w5 tag1=w979 tag2=w303 tag3=w10 |Metrics age:26.5 length:0.72 ctr:0.0768
|Article id=a110x237 topic=t8 source=s1 tag0=w51 tag1=w2126 tag2=w74 tag3=w433 |Metrics age:16.7 length:0.936 ctr:0.0398
|Article id=a110x981 topic=t0 source=s19 tag0=w46 tag1=w1786 tag2=w60 tag3=w79 |Metrics age:20.1 length:0.739 ctr:0.0608
|Article id=a110x1588 topic=t9 source=s0 tag0=w659 tag1=w136 tag2=w0 tag3=w32 |Metrics age:46 length:0.16 ctr:0.1007
|Article id=a110x970 topic=t2 source=s12 tag0=w1 tag1=w2658 tag2=w710 tag3=w14 |Metrics age:5.4 length:0.638 ctr:0.0927
|Article id=a110x962 topic=t4 source=s0 tag0=w3 tag1=w1 tag2=w4 tag3=w485 |Metrics age:13.4 length:0.554 ctr:0.0794
|Article id=a110x1934 topic=t10 source=s13 tag0=w0 tag1=w357 tag2=w8 tag3=w200 |Metrics age:34.1 length:0.613 ctr:0.0117
|Article id=a110x666 topic=t2 source=s8 tag0=w52 tag1=w5 tag2=w0 tag3=w0 |Metrics age:35 length:0.456 ctr:0.0183
0:0:0.025 |Article id=a110x952 topic=t9 source=s50 tag0=w9 tag1=w0 tag2=w355 tag3=w0 |Metrics age:35.3 length:0.676 ctr:0.0875
|Article id=a110x1139 topic=t9 source=s12 tag0=w2034 tag1=w34 tag2=w116 tag3=w44 |Metrics age:31.3 length:0.181 ctr:0.0819
|Article id=a110x1663 topic=t5 source=s1 tag0=w6 tag1=w1 tag2=w3 tag3=w0 |Metrics age:30.9 length:0.567 ctr:0.0924

shared |User segment=g1 country=c65 id=u110x0 read0=w6 read1=w299 read2=w15 read3=w525 read4=w9 read5=w305 read6=w1556 e0:-1.174 e1:1.6831 e2:0.6137 e3:-0.0454 |Visit device=d0 hour=h3 weekday=w2 referrer=r13
|Article id=a110x1602 topic=t2 source=s11 tag0=w0 tag1=w190 tag2=w8 tag3=w135 |Metrics age:12.8 length:0.921 ctr:0.0144
|Article id=a110x1688 topic=t1 source=s4 tag0=w140 tag1=w5 tag2=w0 tag3=w8 |Metrics age:9.4 length:0.622 ctr:0.0857
|Article id=a110x1967 topic=t0 source=s5 tag0=w9 tag1=w6 tag2=w1036 tag3=w1 |Metrics age:26.8 length:0.565 ctr:0.0622
|Article id=a110x937 topic=t8 source=s1 tag0=w3 tag1=w5 tag2=w2 tag3=w148 |Metrics age:8.7 length:0.91 ctr:0.002
|Article id=a110x114 topic=t4 source=s39 tag0=w30 tag1=w4 tag2=w1 tag3=w4 |Metrics age:24.1 length:0.955 ctr:0.0038
|Article id=a110x934 topic=t8 source=s17 tag0=w31 tag1=w4 tag2=w437 tag3=w1129 |Metrics age:35.5 length:0.676 ctr:0.0282
|Article id=a110x1387 topic=t5 source=s2 tag0=w9 tag1=w149 tag2=w2810 tag3=w96 |Metrics age:5.7 length:0.785 ctr:0.0229
|Article id=a110x713 topic=t1 source=s3 tag0=w2025 tag1=w0 tag2=w3 tag3=w52 |Metrics age:12.7 length:0.456 ctr:0.0901
|Article id=a110x1509 topic=t3 source=s35 tag0=w671 tag1=w129 tag2=w3 tag3=w0 |Metrics age:15.6 length:0.384 ctr:0.0819
|Article id=a110x722 topic=t10 source=s10 tag0=w232 tag1=w2 tag2=w190 tag3=w3 |Metrics age:27.7 length:0.889 ctr:0.0128
|Article id=a110x1712 topic=t10 source=s37 tag0=w1077 tag1=w915 tag2=w1049 tag3=w10 |Metrics age:21.4 length:0.957 ctr:0.0526
|Article id=a110x1762 topic=t1 source=s34 tag0=w379 tag1=w0 tag2=w209 tag3=w97 |Metrics age:31.9 length:0.981 ctr:0.083
|Article id=a110x583 topic=t7 source=s6 tag0=w0 tag1=w5 tag2=w21 tag3=w10 |Metrics age:7.1 length:0.916 ctr:0.0925
|Article id=a110x658 topic=t4 source=s3 tag0=w7 tag1=w39 tag2=w19 tag3=w1599 |Metrics age:26.9 length:0.912 ctr:0.0415
|Article id=a110x1505 topic=t5 source=s4 tag0=w0 tag1=w927 tag2=w22 tag3=w4 |Metrics age:8.2 length:0.857 ctr:0.0124
|Article id=a110x392 topic=t6 source=s1 tag0=w2 tag1=w1778 tag2=w1353 tag3=w128 |Metrics age:25.1 length:0.106 ctr:0.0708
|Article id=a110x1634 topic=t5 source=s1 tag0=w0 tag1=w1340 tag2=w70 tag3=w2929 |Metrics age:45.5 length:0.336 ctr:0.0929
|Article id=a110x1901 topic=t6 source=s0 tag0=w213 tag1=w358 tag2=w9 tag3=w6 |Metrics age:16.8 length:0.331 ctr:0.0143
|Article id=a110x1276 topic=t0 source=s21 tag0=w12 tag1=w76 tag2=w20 tag3=w95 |Metrics age:35.6 length:0.459 ctr:0.0403
0:0:0.525 |Article id=a110x399 topic=t7 source=s15 tag0=w546 tag1=w1492 tag2=w178 tag3=w54 |Metrics age:44.8 length:0.38 ctr:0.0996

shared |User segment=g6 country=c0 id=u110x5647 read0=w1643 read1=w0 read2=w1 read3=w177 read4=w5 read5=w937 read6=w99 e0:0.6526 e1:-1.232 e2:0.0883 e3:0.3942 |Visit device=d0 hour=h6 weekday=w2 referrer=r13
|Article id=a110x1203 topic=t6 source=s2 tag0=w584 tag1=w4 tag2=w2168 tag3=w281 |Metrics age:3.5 length:0.532 ctr:0.0734
|Article id=a110x1099 topic=t5 source=s21 tag0=w1 tag1=w1633 tag2=w712 tag3=w701 |Metrics age:7.9 length:0.581 ctr:0.0265
|Article id=a110x1548 topic=t11 source=s6 tag0=w2 tag1=w167 tag2=w9 tag3=w969 |Metrics age:25.1 length:0.551 ctr:0.0891
|Article id=a110x1784 topic=t1 source=s1 tag0=w94 tag1=w0 tag2=w15 tag3=w151 |Metrics age:39 length:0.73 ctr:0.0321
|Article id=a110x743 topic=t11 source=s2 tag0=w329 tag1=w41 tag2=w171 tag3=w2348 |Metrics age:8.7 length:0.77 ctr:0.0631
|Article id=a110x1669 topic=t4 source=s53 tag0=w23 tag1=w5 tag2=w1139 tag3=w68 |Metrics age:29.5 length:0.112 ctr:0.0267
|Article id=a110x929 topic=t11 source=s14 tag0=w74 tag1=w37 tag2=w2 tag3=w1783 |Metrics age:14.7 length:0.546 ctr:0.0325
|Article id=a110x364 topic=t2 source=s42 tag0=w43 tag1=w85 tag2=w30 tag3=w1168 |Metrics age:0.3 length:0.904 ctr:0.084
0:0:0.025 |Article id=a110x1526 topic=t4 source=s9 tag0=w11 tag1=w0 tag2=w74 tag3=w3 |Metrics age:45 length:0.414 ctr:0.0586
|Article id=a110x1516 topic=t10 source=s1 tag0=w353 tag1=w2 tag2=w2 tag3=w5 |Metrics age:39.8 length:0.647 ctr:0.0645
|Article id=a110x1427 topic=t9 source=s0 tag0=w1 tag1=w8 tag2=w742 tag3=w0 |Metrics age:46.3 length:0.956 ctr:0.015
|Article id=a110x1532 topic=t3 source=s16 tag0=w12 tag1=w0 tag2=w1087 tag3=w1 |Metrics age:15.4 length:0.674 ctr:0.0885
|Article id=a110x42 topic=t3 source=s7 tag0=w639 tag1=w13 tag2=w3 tag3=w211 |Metrics age:39.2 length:0.065 ctr:0.0748
|Article id=a110x861 topic=t3 source=s42 tag0=w1578 tag1=w30 tag2=w3 tag3=w371 |Metrics age:12.5 length:0.089 ctr:0.0966
|Article id=a110x592 topic=t5 source=s32 tag0=w0 tag1=w587 tag2=w1 tag3=w306 |Metrics age:47.6 length:0.577 ctr:0.0143
|Article id=a110x376 topic=t6 source=s5 tag0=w33 tag1=w35 tag2=w522 tag3=w750 |Metrics age:46.9 length:0.528 ctr:0.0511
|Article id=a110x1597 topic=t1 source=s5 tag0=w130 tag1=w0 tag2=w5 tag3=w263 |Metrics age:48 length:0.325 ctr:0.0553
|Article id=a110x747 topic=t9 source=s19 tag0=w1285 tag1=w17 tag2=w92 tag3=w29 |Metrics age:1.1 length:0.42 ctr:0.0988
|Article id=a110x864 topic=t0 source=s8 tag0=w458 tag1=w22 tag2=w1 tag3=w36 |Metrics age:3.2 length:0.237 ctr:0.0011
|Article id=a110x1081 topic=t3 source=s46 tag0=w0 tag1=w50 tag2=w175 tag3=w1440 |Metrics age:46.6 length:0.645 ctr:0.0652

shared |User segment=g0 country=c75 id=u110x13174 read0=w2254 read1=w10 read2=w24 read3=w0 read4=w607 read5=w7 read6=w488 e0:-0.9273 e1:0.3051 e2:-0.4559 e3:-0.354 |Visit device=d2 hour=h7 weekday=w0 referrer=r15
|Article id=a110x1119 topic=t6 source=s38 tag0=w23 tag1=w413 tag2=w1 tag3=w90 |Metrics age:43.8 length:0.488 ctr:0.0247
|Article id=a110x453 topic=t1 source=s0 tag0=w892 tag1=w2 tag2=w0 tag3=w11 |Metrics age:15.9 length:0.491 ctr:0.0848
|Article id=a110x960 topic=t5 source=s3 tag0=w0 tag1=w2 tag2=w122 tag3=w5 |Metrics age:25.3 length:0.423 ctr:0.0131
|Article id=a110x328 topic=t2 source=s39 tag0=w0 tag1=w279 tag2=w0 tag3=w1042 |Metrics age:48.1 length:1.007 ctr:0.0066
|Article id=a110x37 topic=t2 source=s6 tag0=w332 tag1=w48 tag2=w22 tag3=w193 |Metrics age:1.5 length:0.019 ctr:0.0076
|Article id=a110x1434 topic=t1 source=s3 tag0=w10 tag1=w4 tag2=w30 tag3=w114 |Metrics age:6.4 length:0.554 ctr:0.0835
|Article id=a110x954 topic=t8 source=s0 tag0=w2864 tag1=w6 tag2=w900 tag3=w543 |Metrics age:14.5 length:0.02 ctr:0.0875
|Article id=a110x42 topic=t3 source=s7 tag0=w639 tag1=w13 tag2=w3 tag3=w211 |Metrics age:39.2 length:0.065 ctr:0.0748
|Article id=a110x254 topic=t6 source=s3 tag0=w118 tag1=w0 tag2=w565 tag3=w1763 |Metrics age:37.6 length:0.18 ctr:0.0075
|Article id=a110x1061 topic=t2 source=s2 tag0=w0 tag1=w28 tag2=w68 tag3=w1 |Metrics age:28.4 length:0.612 ctr:0.026
|Article id=a110x1544 topic=t0 source=s0 tag0=w57 tag1=w1 tag2=w5 tag3=w10 |Metrics age:22.8 length:0.531 ctr:0.0114
|Article id=a110x1701 topic=t9 source=s3 tag0=w156 tag1=w68 tag2=w667 tag3=w174 |Metrics age:27.6 length:0.554 ctr:0.0408
|Article id=a110x238 topic=t10 source=s15 tag0=w1 tag1=w2441 tag2=w9 tag3=w2 |Metrics age:34.9 length:0.521 ctr:0.0035
|Article id=a110x1947 topic=t4 source=s2 tag0=w17 tag1=w1 tag2=w27 tag3=w38 |Metrics age:29 length:0.638 ctr:0.0517
|Article id=a110x1684 topic=t10 source=s30 tag0=w23 tag1=w1336 tag2=w86 tag3=w93 |Metrics age:13 length:0.723 ctr:0.0107
|Article id=a110x974 topic=t7 source=s41 tag0=w1771 tag1=w160 tag2=w3 tag3=w13 |Metrics age:24.2 length:0.727 ctr:0.0675
|Article id=a110x939 topic=t6 source=s37 tag0=w203 tag1=w0 tag2=w269 tag3=w209 |Metrics age:24.4 length:0.542 ctr:0.0739
|Article id=a110x1823 topic=t5 source=s33 tag0=w4 tag1=w46 tag2=w0 tag3=w22 |Metrics age:18.6 length:0.905 ctr:0.101
|Article id=a110x1591 topic=t7 source=s12 tag0=w676 tag1=w0 tag2=w0 tag3=w72 |Metrics age:18.1 length:0.846 ctr:0.0361
0:0:0.025 |Article id=a110x1256 topic=t4 source=s4 tag0=w51 tag1=w0 tag2=w1 tag3=w117 |Metrics age:33.4 length:0.211 ctr:0.0399

shared |User segment=g5 country=c2 id=u110x170 read0=w2986 read1=w0 read2=w1 read3=w1168 read4=w291 read5=w1 read6=w2268 e0:-0.2112 e1:1.3916 e2:-0.7789 e3:-0.6136 |Visit device=d2 hour=h4 weekday=w4 referrer=r7
|Article id=a110x585 topic=t6 source=s35 tag0=w1 tag1=w23 tag2=w2 tag3=w4 |Metrics age:0.9 length:0.612 ctr:0.0458
|Article id=a110x709 topic=t4 source=s34 tag0=w0 tag1=w144 tag2=w714 tag3=w2 |Metrics age:23.2 length:0.18 ctr:0.0157
|Article id=a110x784 topic=t11 source=s2 tag0=w0 tag1=w11 tag2=w19 tag3=w50 |Metrics age:36.9 length:0.599 ctr:0.0068
|Article id=a110x1514 topic=t8 source=s44 tag0=w81 tag1=w21 tag2=w112 tag3=w46 |Metrics age:36.6 length:0.964 ctr:0.086
|Article id=a110x1674 topic=t10 source=s0 tag0=w1 tag1=w1476 tag2=w116 tag3=w36 |Metrics age:39.7 length:0.893 ctr:0.0394
|Article id=a110x1715 topic=t0 source=s2 tag0=w41 tag1=w1255 tag2=w44 tag3=w1370 |Metrics age:40.4 length:0.11 ctr:0.0182
0:-1:0.025 |Article id=a110x1213 topic=t11 source=s7 tag0=w1004 tag1=w0 tag2=w41 tag3=w1088 |Metrics age:38.7 length:0.953 ctr:0.0098
|Article id=a110x1711 topic=t9 source=s39 tag0=w0 tag1=w462 tag2=w48 tag3=w23 |Metrics age:7.2 length:0.904 ctr:0.0853
|Article id=a110x1582 topic=t2 source=s0 tag0=w11 tag1=w7 tag2=w845 tag3=w41 |Metrics age:11.9 length:0.637 ctr:0.057
|Article id=a110x1697 topic=t8 source=s9 tag0=w0 tag1=w2273 tag2=w57 tag3=w1066 |Metrics age:22.9 length:0.936 ctr:0.0152
|Article id=a110x821 topic=t5 source=s4 tag0=w78 tag1=w8 tag2=w18 tag3=w2181 |Metrics age:1.6 length:0.116 ctr:0.0587
|Article id=a110x1362 topic=t5 source=s14 tag0=w1 tag1=w6 tag2=w981 tag3=w0 |Metrics age:31.4 length:0.661 ctr:0.0196
|Article id=a110x1548 topic=t11 source=s6 tag0=w2 tag1=w167 tag2=w9 tag3=w969 |Metrics age:25.1 length:0.551 ctr:0.0891
|Article id=a110x1366 topic=t7 source=s25 tag0=w0 tag1=w2064 tag2=w17 tag3=w7 |Metrics age:33.8 length:0.527 ctr:0.0367
|Article id=a110x232 topic=t5 source=s30 tag0=w1 tag1=w241 tag2=w13 tag3=w2 |Metrics age:22.3 length:0.535 ctr:0.054
|Article id=a110x708 topic=t0 source=s1 tag0=w10 tag1=w535 tag2=w74 tag3=w53 |Metrics age:43.3 length:0.836 ctr:0.0441
|Article id=a110x801 topic=t1 source=s3 tag0=w499 tag1=w400 tag2=w15 tag3=w55 |Metrics age:38.9 length:0.508 ctr:0.0757
|Article id=a110x733 topic=t11 source=s1 tag0=w0 tag1=w181 tag2=w437 tag3=w333 |Metrics age:39.5 length:0.434 ctr:0.0122
|Article id=a110x157 topic=t3 source=s4 tag0=w2 tag1=w68 tag2=w6 tag3=w10 |Metrics age:11.2 length:0.984 ctr:0.0176
|Article id=a110x1486 topic=t5 source=s0 tag0=w10 tag1=w0 tag2=w191 tag3=w29 |Metrics age:11.3 length:0.359 ctr:0.0398

shared |User segment=g3 country=c0 id=u110x2604 read0=w381 read1=w2 read2=w7 read3=w2 read4=w0 read5=w20 read6=w540 e0:0.3392 e1:-0.4803 e2:0.3402 e3:0.779 |Visit device=d0 hour=h12 weekday=w3 referrer=r13
|Article id=a110x864 topic=t0 source=s8 tag0=w458 tag1=w22 tag2=w1 tag3=w36 |Metrics age:3.2 length:0.237 ctr:0.0011
|Article id=a110x1310 topic=t10 source=s13 tag0=w99 tag1=w31 tag2=w213 tag3=w797 |Metrics age:12 length:0.101 ctr:0.0566
|Article id=a110x135 topic=t8 source=s21 tag0=w863 tag1=w1979 tag2=w2 tag3=w12 |Metrics age:20.7 length:0.295 ctr:0.0016
0:0:0.025 |Article id=a110x151 topic=t3 source=s1 tag0=w2124 tag1=w896 tag2=w112 tag3=w392 |Metrics age:18.4 length:0.131 ctr:0.0554
|Article id=a110x449 topic=t3 source=s3 tag0=w2785 tag1=w0 tag2=w120 tag3=w2 |Metrics age:33.6 length:0.015 ctr:0.0579
|Article id=a110x1804 topic=t4 source=s2 tag0=w5 tag1=w0 tag2=w35 tag3=w827 |Metrics age:22.3 length:0.503 ctr:0.009
|Article id=a110x1929 topic=t8 source=s2 tag0=w2103 tag1=w1 tag2=w1538 tag3=w1658 |Metrics age:4.2 length:0.409 ctr:0.0618
|Article id=a110x344 topic=t0 source=s1 tag0=w189 tag1=w4 tag2=w1027 tag3=w2 |Metrics age:6.3 length:0.428 ctr:0.0469
|Article id=a110x813 topic=t10 source=s1 tag0=w37 tag1=w173 tag2=w3 tag3=w2207 |Metrics age:20.8 length:0.524 ctr:0.0356
|Article id=a110x860 topic=t0 source=s19 tag0=w28 tag1=w2377 tag2=w346 tag3=w0 |Metrics age:12.5 length:0.174 ctr:0.03
|Article id=a110x938 topic=t0 source=s16 tag0=w2 tag1=w229 tag2=w208 tag3=w31 |Metrics age:0.4 length:0.715 ctr:0.0591
|Article id=a110x1460 topic=t1 source=s2 tag0=w3 tag1=w631 tag2=w1 tag3=w1 |Metrics age:23.3 length:0.314 ctr:0.0703
|Article id=a110x1939 topic=t0 source=s1 tag0=w18 tag1=w9 tag2=w1273 tag3=w2131 |Metrics age:43.5 length:0.519 ctr:0.0374
|Article id=a110x1578 topic=t1 source=s0 tag0=w178 tag1=w1102 tag2=w97 tag3=w190 |Metrics age:7.3 length:0.311 ctr:0.0351
|Article id=a110x397 topic=t2 source=s57 tag0=w25 tag1=w1401 tag2=w183 tag3=w1535 |Metrics age:45.3 length:0.499 ctr:0.0834
|Article id=a110x1330 topic=t3 source=s3 tag0=w372 tag1=w2227 tag2=w21 tag3=w979 |Metrics age:3.6 length:0.08 ctr:0.0085
|Article id=a110x1282 topic=t11 source=s2 tag0=w87 tag1=w53 tag2=w0 tag3=w1053 |Metrics age:22 length:0.721 ctr:0.0546
|Article id=a110x1714 topic=t9 source=s0 tag0=w2568 tag1=w309 tag2=w5 tag3=w1055 |Metrics age:31.8 length:0.014 ctr:0.0572
|Article id=a110x633 topic=t3 source=s3 tag0=w142 tag1=w210 tag2=w27 tag3=w878 |Metrics age:15.7 length:0.926 ctr:0.09
|Article id=a110x264 topic=t1 source=s29 tag0=w38 tag1=w0 tag2=w0 tag3=w13 |Metrics age:18.2 length:0.569 ctr:0.0949

shared |User segment=g5 country=c0 id=u110x320 read0=w2 read1=w0 read2=w581 read3=w8 read4=w0 read5=w77 read6=w267 e0:1.0313 e1:-0.2832 e2:0.0794 e3:1.7093 |Visit device=d0 hour=h16 weekday=w6 referrer=r7
|Article id=a110x481 topic=t0 source=s9 tag0=w247 tag1=w14 tag2=w2 tag3=w0 |Metrics age:20.3 length:0.952 ctr:0.0629
|Article id=a110x616 topic=t3 source=s1 tag0=w1399 tag1=w4 tag2=w144 tag3=w0 |Metrics age:33.8 length:0.341 ctr:0.0753
0:0:0.525 |Article id=a110x1735 topic=t4 source=s34 tag0=w49 tag1=w1762 tag2=w0 tag3=w0 |Metrics age:35.4 length:0.57 ctr:0.099
|Article id=a110x349 topic=t6 source=s25 tag0=w5 tag1=w3 tag2=w4 tag3=w3 |Metrics age:4.4 length:0.363 ctr:0.0414
|Article id=a110x1718 topic=t7 source=s1 tag0=w0 tag1=w65 tag2=w32 tag3=w0 |Metrics age:11.2 length:0.617 ctr:0.0118
|Article id=a110x383 topic=t8 source=s20 tag0=w465 tag1=w0 tag2=w8 tag3=w455 |Metrics age:9.2 length:0.095 ctr:0.0961
|Article id=a110x37 topic=t2 source=s6 tag0=w332 tag1=w48 tag2=w22 tag3=w193 |Metrics age:1.5 length:0.019 ctr:0.0076
|Article id=a110x1598 topic=t5 source=s0 tag0=w20 tag1=w521 tag2=w176 tag3=w1 |Metrics age:16.6 length:0.445 ctr:0.0869
|Article id=a110x317 topic=t8 source=s2 tag0=w475 tag1=w2 tag2=w1640 tag3=w861 |Metrics age:26.7 length:0.425 ctr:0.0479
|Article id=a110x418 topic=t10 source=s2 tag0=w8 tag1=w1 tag2=w17 tag3=w129 |Metrics age:14.2 length:0.769 ctr:0.0414
|Article id=a110x638 topic=t10 source=s0 tag0=w1225 tag1=w688 tag2=w4 tag3=w548 |Metrics age:2.9 length:0.952 ctr:0.0252
|Article id=a110x1162 topic=t9 source=s1 tag0=w220 tag1=w137 tag2=w194 tag3=w33 |Metrics age:42.1 length:0.289 ctr:0.0803
|Article id=a110x1759 topic=t6 source=s0 tag0=w5 tag1=w162 tag2=w0 tag3=w234 |Metrics age:17.1 length:0.929 ctr:0.0803
|Article id=a110x503 topic=t1 source=s47 tag0=w69 tag1=w0 tag2=w7 tag3=w8 |Metrics age:3.6 length:0.518 ctr:0.0329
|Article id=a110x455 topic=t1 source=s6 tag0=w297 tag1=w43 tag2=w1 tag3=w44 |Metrics age:25.4 length:0.72 ctr:0.0628
|Article id=a110x566 topic=t9 source=s17 tag0=w1474 tag1=w184 tag2=w41 tag3=w490 |Metrics age:24.9 length:0.557 ctr:0.0042
|Article id=a110x628 topic=t9 source=s2 tag0=w214 tag1=w285 tag2=w1208 tag3=w18 |Metrics age:35.5 length:0.761 ctr:0.0048
|Article id=a110x1892 topic=t5 source=s13 tag0=w107 tag1=w1102 tag2=w4 tag3=w44 |Metrics age:8.8 length:0.254 ctr:0.0324
|Article id=a110x167 topic=t9 source=s12 tag0=w325 tag1=w1775 tag2=w1648 tag3=w112 |Metrics age:39.3 length:0.723 ctr:0.0728
|Article id=a110x1859 topic=t3 source=s3 tag0=w20 tag1=w3 tag2=w14 tag3=w123 |Metrics age:34.5 length:1.005 ctr:0.0429

shared |User segment=g6 country=c6 id=u110x0 read0=w72 read1=w16 read2=w81 read3=w553 read4=w47 read5=w96 read6=w78 e0:0.7109 e1:1.2556 e2:-1.2558 e3:0.2778 |Visit device=d1 hour=h19 weekday=w5 referrer=r11
|Article id=a110x1121 topic=t2 source=s27 tag0=w385 tag1=w1 tag2=w29 tag3=w80 |Metrics age:18.4 length:0.737 ctr:0.0465
|Article id=a110x62 topic=t5 source=s5 tag0=w2 tag1=w8 tag2=w600 tag3=w23 |Metrics age:43.2 length:0.085 ctr:0.0416
|Article id=a110x707 topic=t3 source=s3 tag0=w0 tag1=w2 tag2=w1806 tag3=w183 |Metrics age:28.5 length:0.3 ctr:0.0879
|Article id=a110x1867 topic=t10 source=s17 tag0=w4 tag1=w14 tag2=w274 tag3=w298 |Metrics age:27 length:0.146 ctr:0.0519
|Article id=a110x1884 topic=t9 source=s39 tag0=w533 tag1=w8 tag2=w1088 tag3=w2627 |Metrics age:25.6 length:0.673 ctr:0.056
|Article id=a110x240 topic=t11 source=s8 tag0=w59 tag1=w1733 tag2=w0 tag3=w981 |Metrics age:6.7 length:0.534 ctr:0.0594
|Article id=a110x1373 topic=t5 source=s49 tag0=w4 tag1=w6 tag2=w232 tag3=w136 |Metrics age:21.9 length:0.5 ctr:0.0685
|Article id=a110x1078 topic=t6 source=s22 tag0=w41 tag1=w28 tag2=w218 tag3=w12 |Metrics age:6.1 length:0.154 ctr:0.056
|Article id=a110x1876 topic=t8 source=s8 tag0=w344 tag1=w1123 tag2=w1211 tag3=w7 |Metrics age:34.8 length:0.584 ctr:0.0027
|Article id=a110x299 topic=t8 source=s6 tag0=w73 tag1=w6 tag2=w12 tag3=w6 |Metrics age:5.1 length:0.833 ctr:0.0885
|Article id=a110x256 topic=t2 source=s4 tag0=w18 tag1=w8 tag2=w202 tag3=w794 |Metrics age:38.1 length:0.695 ctr:0.0994
|Article id=a110x269 topic=t10 source=s1 tag0=w2 tag1=w833 tag2=w76 tag3=w81 |Metrics age:45.2 length:0.559 ctr:0.0964
|Article id=a110x1874 topic=t3 source=s36 tag0=w286 tag1=w783 tag2=w50 tag3=w104 |Metrics age:46.4 length:0.892 ctr:0.066
|Article id=a110x1436 topic=t2 source=s0 tag0=w0 tag1=w0 tag2=w110 tag3=w569 |Metrics age:12.5 length:0.033 ctr:0.0959
|Article id=a110x100 topic=t10 source=s4 tag0=w4 tag1=w2699 tag2=w0 tag3=w29 |Metrics age:3.9 length:0.675 ctr:0.0837
0:0:0.025 |Article id=a110x988 topic=t10 source=s14 tag0=w20 tag1=w56 tag2=w288 tag3=w0 |Metrics age:5 length:0.724 ctr:0.0135
|Article id=a110x1288 topic=t10 source=s8 tag0=w101 tag1=w16 tag2=w1 tag3=w86 |Metrics age:30.5 length:0.059 ctr:0.0795
|Article id=a110x1267 topic=t0 source=s27 tag0=w363 tag1=w8 tag2=w3 tag3=w1577 |Metrics age:39.3 length:0.634 ctr:0.0027
|Article id=a110x446 topic=t6 source=s18 tag0=w56 tag1=w31 tag2=w572 tag3=w1070 |Metrics age:30.5 length:0.18 ctr:0.0416
|Article id=a110x970 topic=t2 source=s12 tag0=w1 tag1=w2658 tag2=w710 tag3=w14 |Metrics age:5.4 length:0.638 ctr:0.0927

shared |User segment=g0 country=c3 id=u110x2420 read0=w37 read1=w69 read2=w184 read3=w997 read4=w3 read5=w0 read6=w7 e0:1.4451 e1:-0.7714 e2:1.2329 e3:-0.1282 |Visit device=d0 hour=h4 weekday=w5 referrer=r1
|Article id=a110x48 topic=t1 source=s18 tag0=w33 tag1=w22 tag2=w45 tag3=w437 |Metrics age:31.9 length:0.997 ctr:0.0965
|Article id=a110x613 topic=t7 source=s4 tag0=w549 tag1=w108 tag2=w3 tag3=w10 |Metrics age:20.1 length:0.509 ctr:0.0123
|Article id=a110x1306 topic=t8 source=s5 tag0=w24 tag1=w12 tag2=w315 tag3=w901 |Metrics age:28.8 length:0.194 ctr:0.0617
|Article id=a110x372 topic=t8 source=s7 tag0=w163 tag1=w34 tag2=w1202 tag3=w32 |Metrics age:6.3 length:0.533 ctr:0.0775
|Article id=a110x685 topic=t0 source=s34 tag0=w10 tag1=w0 tag2=w4 tag3=w70 |Metrics age:28.4 length:0.469 ctr:0.0198
|Article id=a110x655 topic=t3 source=s4 tag0=w29 tag1=w3 tag2=w119 tag3=w0 |Metrics age:41.9 length:0.53 ctr:0.0846
|Article id=a110x699 topic=t10 source=s15 tag0=w1004 tag1=w0 tag2=w812 tag3=w0 |Metrics age:26.1 length:0.924 ctr:0.0686
|Article id=a110x671 topic=t3 source=s1 tag0=w0 tag1=w1 tag2=w87 tag3=w146 |Metrics age:12.2 length:0.788 ctr:0.0831
|Article id=a110x1127 topic=t10 source=s18 tag0=w13 tag1=w2540 tag2=w79 tag3=w4 |Metrics age:35.7 length:0.339 ctr:0.063
|Article id=a110x812 topic=t8 source=s4 tag0=w360 tag1=w0 tag2=w102 tag3=w180 |Metrics age:45.2 length:0.682 ctr:0.0527
|Article id=a110x1559 topic=t3 source=s8 tag0=w4 tag1=w199 tag2=w11 tag3=w1216 |Metrics age:31.4 length:0.772 ctr:0.0329
|Article id=a110x686 topic=t3 source=s1 tag0=w205 tag1=w2360 tag2=w2 tag3=w300 |Metrics age:8.1 length:0.195 ctr:0.0437
|Article id=a110x1953 topic=t9 source=s22 tag0=w0 tag1=w15 tag2=w47 tag3=w4 |Metrics age:20.2 length:0.415 ctr:0.0743
|Article id=a110x576 topic=t2 source=s2 tag0=w1394 tag1=w6 tag2=w38 tag3=w448 |Metrics age:38.5 length:0.921 ctr:0.0604
|Article id=a110x285 topic=t2 source=s1 tag0=w558 tag1=w98 tag2=w5 tag3=w5 |Metrics age:13.2 length:0.919 ctr:0.0402
|Article id=a110x648 topic=t10 source=s31 tag0=w7 tag1=w1 tag2=w183 tag3=w783 |Metrics age:16.4 length:0.088 ctr:0.089
0:0:0.525 |Article id=a110x1487 topic=t8 source=s5 tag0=w1 tag1=w263 tag2=w4 tag3=w510 |Metrics age:8 length:0.988 ctr:0.1008
|Article id=a110x454 topic=t11 source=s0 tag0=w47 tag1=w25 tag2=w612 tag3=w714 |Metrics age:19.2 length:0.971 ctr:0.0417
|Article id=a110x827 topic=t2 source=s1 tag0=w20 tag1=w15 tag2=w1 tag3=w2549 |Metrics age:30.6 length:0.514 ctr:0.0995
|Article id=a110x1982 topic=t11 source=s6 tag0=w100 tag1=w275 tag2=w2606 tag3=w0 |Metrics age:6.2 length:0.206 ctr:0.0639

shared |User segment=g0 country=c11 id=u110x3472 read0=w19 read1=w161 read2=w433 read3=w45 read4=w381 read5=w0 read6=w0 e0:2.0885 e1:0.8831 e2:1.11 e3:2.8472 |Visit device=d1 hour=h8 weekday=w1 referrer=r12
|Article id=a110x1001 topic=t3 source=s1 tag0=w3 tag1=w1227 tag2=w1 tag3=w7 |Metrics age:23.6 length:0.682 ctr:0.0571
0:0:0.525 |Article id=a110x1063 topic=t6 source=s23 tag0=w2 tag1=w1 tag2=w4 tag3=w173 |Metrics age:38 length:0.368 ctr:0.0966
|Article id=a110x1886 topic=t1 source=s6 tag0=w3 tag1=w27 tag2=w0 tag3=w2814 |Metrics age:12.2 length:0.039 ctr:0.0541
|Article id=a110x1491 topic=t10 source=s2 tag0=w298 tag1=w2 tag2=w2434 tag3=w539 |Metrics age:21.8 length:0.628 ctr:0.0219
|Article id=a110x186 topic=t9 source=s23 tag0=w2 tag1=w4 tag2=w548 tag3=w2 |Metrics age:34.3 length:0.612 ctr:0.0093
|Article id=a110x1356 topic=t3 source=s13 tag0=w1873 tag1=w0 tag2=w6 tag3=w69 |Metrics age:14.2 length:0.303 ctr:0.0209
|Article id=a110x436 topic=t11 source=s0 tag0=w2 tag1=w1618 tag2=w367 tag3=w1 |Metrics age:37.8 length:1.003 ctr:0.0235
|Article id=a110x1757 topic=t4 source=s0 tag0=w50 tag1=w87 tag2=w34 tag3=w112 |Metrics age:10.8 length:0.801 ctr:0.0917
|Article id=a110x968 topic=t4 source=s18 tag0=w17 tag1=w5 tag2=w23 tag3=w1152 |Metrics age:10.7 length:0.928 ctr:0.0015
|Article id=a110x1377 topic=t11 source=s0 tag0=w42 tag1=w473 tag2=w3 tag3=w1 |Metrics age:34.1 length:0.722 ctr:0.0864
|Article id=a110x1400 topic=t5 source=s39 tag0=w1041 tag1=w2253 tag2=w18 tag3=w1023 |Metrics age:8.3 length:0.664 ctr:0.0869
|Article id=a110x734 topic=t0 source=s38 tag0=w11 tag1=w76 tag2=w605 tag3=w2696 |Metrics age:8.3 length:0.711 ctr:0.0952
|Article id=a110x627 topic=t5 source=s12 tag0=w24 tag1=w1 tag2=w5 tag3=w923 |Metrics age:43.7 length:0.545 ctr:0.0139
|Article id=a110x1747 topic=t6 source=s11 tag0=w0 tag1=w7 tag2=w141 tag3=w7 |Metrics age:37.9 length:0.133 ctr:0.0751
|Article id=a110x269 topic=t10 source=s1 tag0=w2 tag1=w833 tag2=w76 tag3=w81 |Metrics age:45.2 length:0.559 ctr:0.0964
|Article id=a110x1412 topic=t7 source=s8 tag0=w7 tag1=w157 tag2=w844 tag3=w68 |Metrics age:23.1 length:0.311 ctr:0.0787
|Article id=a110x1443 topic=t5 source=s57 tag0=w631 tag1=w59 tag2=w23 tag3=w6 |Metrics age:45.4 length:0.274 ctr:0.0381
|Article id=a110x345 topic=t8 source=s7 tag0=w5 tag1=w2 tag2=w140 tag3=w9 |Metrics age:10.2 length:0.344 ctr:0.0166
|Article id=a110x833 topic=t0 source=s13 tag0=w56 tag1=w50 tag2=w92 tag3=w235 |Metrics age:45.6 length:0.304 ctr:0.0431
|Article id=a110x1710 topic=t0 source=s5 tag0=w10 tag1=w8 tag2=w32 tag3=w2401 |Metrics age:43.3 length:0.238 ctr:0.016

shared |User segment=g2 country=c102 id=u110x8717 read0=w7 read1=w428 read2=w26 read3=w1185 read4=w187 read5=w76 read6=w1422 e0:-0.3127 e1:-1.5702 e2:-0.6242 e3:0.7539 |Visit device=d0 hour=h13 weekday=w1 referrer=r11
|Article id=a110x175 topic=t3 source=s1 tag0=w30 tag1=w31 tag2=w0 tag3=w393 |Metrics age:29 length:0.374 ctr:0.0577
|Article id=a110x281 topic=t8 source=s15 tag0=w259 tag1=w27 tag2=w131 tag3=w1465 |Metrics age:13.2 length:0.54 ctr:0.0096
|Article id=a110x845 topic=t2 source=s24 tag0=w5 tag1=w979 tag2=w303 tag3=w10 |Metrics age:26.5 length:0.72 ctr:0.0768
|Article id=a110x621 topic=t0 source=s1 tag0=w42 tag1=w0 tag2=w2333 tag3=w75 |Metrics age:13.4 length:0.313 ctr:0.0354
|Article id=a110x93 topic=t0 source=s0 tag0=w0 tag1=w6 tag2=w77 tag3=w4 |Metrics age:41.4 length:0.416 ctr:0.0305
|Article id=a110x613 topic=t7 source=s4 tag0=w549 tag1=w108 tag2=w3 tag3=w10 |Metrics age:20.1 length:0.509 ctr:0.0123
|Article id=a110x890 topic=t7 source=s3 tag0=w63 tag1=w97 tag2=w26 tag3=w1 |Metrics age:3.2 length:0.925 ctr:0.0155
|Article id=a110x743 topic=t11 source=s2 tag0=w329 tag1=w41 tag2=w171 tag3=w2348 |Metrics age:8.7 length:0.77 ctr:0.0631
|Article id=a110x15 topic=t9 source=s5 tag0=w26 tag1=w48 tag2=w8 tag3=w16 |Metrics age:28.4 length:0.687 ctr:0.0048
|Article id=a110x144 topic=t3 source=s55 tag0=w5 tag1=w7 tag2=w4 tag3=w10 |Metrics age:29.1 length:0.286 ctr:0.0144
|Article id=a110x552 topic=t4 source=s0 tag0=w0 tag1=w60 tag2=w2 tag3=w1857 |Metrics age:36.1 length:0.872 ctr:0.0978
|Article id=a110x1213 topic=t11 source=s7 tag0=w1004 tag1=w0 tag2=w41 tag3=w1088 |Metrics age:38.7 length:0.953 ctr:0.0098
|Article id=a110x1945 topic=t7 source=s0 tag0=w13 tag1=w3 tag2=w6 tag3=w30 |Metrics age:42.6 length:0.787 ctr:0.0811
|Article id=a110x1027 topic=t11 source=s3 tag0=w64 tag1=w7 tag2=w0 tag3=w15 |Metrics age:20.2 length:0.303 ctr:0.0706
|Article id=a110x198 topic=t6 source=s0 tag0=w13 tag1=w0 tag2=w0 tag3=w2 |Metrics age:28.6 length:0.623 ctr:0.0715
|Article id=a110x1731 topic=t3 source=s3 tag0=w93 tag1=w1 tag2=w8 tag3=w34 |Metrics age:16.5 length:0.779 ctr:0.0246
|Article id=a110x1687 topic=t0 source=s14 tag0=w207 tag1=w6 tag2=w8 tag3=w277 |Metrics age:17.8 length:0.925 ctr:0.0633
0:0:0.025 |Article id=a110x1684 topic=t10 source=s30 tag0=w23 tag1=w1336 tag2=w86 tag3=w93 |Metrics age:13 length:0.723 ctr:0.0107
|Article id=a110x862 topic=t2 source=s0 tag0=w1438 tag1=w234 tag2=w2491 tag3=w263 |Metrics age:6.8 length:0.223 ctr:0.0484
|Article id=a110x137 topic=t0 source=s2 tag0=w39 tag1=w5 tag2=w965 tag3=w148 |Metrics age:41 length:0.895 ctr:0.0548

shared |User segment=g4 country=c4 id=u110x26 read0=w1186 read1=w4 read2=w0 read3=w134 read4=w138 read5=w2 read6=w9 e0:0.6425 e1:0.1984 e2:1.5019 e3:-0.7559 |Visit device=d1 hour=h13 weekday=w2 referrer=r0
|Article id=a110x1134 topic=t1 source=s0 tag0=w1118 tag1=w39 tag2=w431 tag3=w158 |Metrics age:13.5 length:0.365 ctr:0.0382
|Article id=a110x1961 topic=t0 source=s13 tag0=w53 tag1=w45 tag2=w0 tag3=w14 |Metrics age:28.3 length:0.817 ctr:0.0336
|Article id=a110x1905 topic=t9 source=s12 tag0=w409 tag1=w505 tag2=w22 tag3=w608 |Metrics age:11.9 length:0.286 ctr:0.0671
|Article id=a110x1612 topic=t11 source=s39 tag0=w16 tag1=w3 tag2=w1199 tag3=w459 |Metrics age:6.2 length:0.575 ctr:0.0363
|Article id=a110x32 topic=t10 source=s1 tag0=w8 tag1=w2 tag2=w107 tag3=w6 |Metrics age:0.2 length:0.608 ctr:0.0111
|Article id=a110x261 topic=t7 source=s0 tag0=w6 tag1=w4 tag2=w1288 tag3=w32 |Metrics age:38.4 length:0.786 ctr:0.0849
|Article id=a110x1885 topic=t2 source=s9 tag0=w608 tag1=w6 tag2=w111 tag3=w16 |Metrics age:14.9 length:0.555 ctr:0.081
|Article id=a110x427 topic=t5 source=s19 tag0=w2 tag1=w299 tag2=w0 tag3=w127 |Metrics age:1.6 length:0.851 ctr:0.0185
|Article id=a110x1282 topic=t11 source=s2 tag0=w87 tag1=w53 tag2=w0 tag3=w1053 |Metrics age:22 length:0.721 ctr:0.0546
|Article id=a110x69 topic=t8 source=s22 tag0=w7 tag1=w1313 tag2=w93 tag3=w3 |Metrics age:42.4 length:0.936 ctr:0.069
|Article id=a110x1781 topic=t2 source=s0 tag0=w7 tag1=w1249 tag2=w12 tag3=w0 |Metrics age:38.1 length:0.398 ctr:0.0406
|Article id=a110x926 topic=t8 source=s25 tag0=w64 tag1=w5 tag2=w1375 tag3=w10 |Metrics age:37.4 length:0.478 ctr:0.0249
|Article id=a110x1024 topic=t0 source=s9 tag0=w2 tag1=w303 tag2=w4 tag3=w110 |Metrics age:25.1 length:0.139 ctr:0.0057
|Article id=a110x928 topic=t3 source=s28 tag0=w0 tag1=w4 tag2=w11 tag3=w790 |Metrics age:19.2 length:0.985 ctr:0.0267
|Article id=a110x512 topic=t5 source=s1 tag0=w8 tag1=w175 tag2=w560 tag3=w4 |Metrics age length:0.118 ctr:0.0577
|Article id=a110x150 topic=t5 source=s6 tag0=w13 tag1=w1229 tag2=w7 tag3=w6 |Metrics age:19.3 length:0.879 ctr:0.0102
|Article id=a110x329 topic=t9 source=s3 tag0=w1474 tag1=w86 tag2=w29 tag3=w15 |Metrics age:44.8 length:0.26 ctr:0.0855
0:0:0.525 |Article id=a110x18 topic=t5 source=s8 tag0=w758 tag1=w14 tag2=w1165 tag3=w2183 |Metrics age:18.9 length:0.267 ctr:0.0897
|Article id=a110x0 topic=t3 source=s5 tag0=w186 tag1=w794 tag2=w979 tag3=w2 |Metrics age:28.5 length:0.215 ctr:0.0368
|Article id=a110x969 topic=t6 source=s0 tag0=w1214 tag1=w3 tag2=w28 tag3=w1811 |Metrics age:22.7 length:0.028 ctr:0.066

shared |User segment=g5 country=c19 id=u110x191 read0=w2028 read1=w1652 read2=w1 read3=w415 read4=w0 read5=w116 read6=w581 e0:-0.5644 e1:-1.9846 e2:1.7501 e3:0.7805 |Visit device=d1 hour=h7 weekday=w2 referrer=r1
|Article id=a110x1604 topic=t3 source=s24 tag0=w235 tag1=w63 tag2=w2 tag3=w15 |Metrics age:3.9 length:0.178 ctr:0.0433
|Article id=a110x976 topic=t0 source=s1 tag0=w15 tag1=w249 tag2=w29 tag3=w20 |Metrics age:7.6 length:0.035 ctr:0.0258
|Article id=a110x677 topic=t10 source=s24 tag0=w17 tag1=w92 tag2=w788 tag3=w5 |Metrics age:31.2 length:0.747 ctr:0.0123
|Article id=a110x653 topic=t4 source=s33 tag0=w2478 tag1=w1986 tag2=w0 tag3=w65 |Metrics age:11.5 length:0.878 ctr:0.0354
|Article id=a110x1808 topic=t3 source=s8 tag0=w101 tag1=w62 tag2=w1 tag3=w56 |Metrics age:35.1 length:0.788 ctr:0.0385
|Article id=a110x1968 topic=t3 source=s0 tag0=w2034 tag1=w486 tag2=w242 tag3=w27 |Metrics age:27.9 length:0.969 ctr:0.047
|Article id=a110x281 topic=t8 source=s15 tag0=w259 tag1=w27 tag2=w131 tag3=w1465 |Metrics age:13.2 length:0.54 ctr:0.0096
|Article id=a110x580 topic=t4 source=s50 tag0=w1176 tag1=w18 tag2=w1987 tag3=w12 |Metrics age:40.2 length:0.11 ctr:0.063
|Article id=a110x1710 topic=t0 source=s5 tag0=w10 tag1=w8 tag2=w32 tag3=w2401 |Metrics age:43.3 length:0.238 ctr:0.016
|Article id=a110x1414 topic=t7 source=s12 tag0=w14 tag1=w7 tag2=w47 tag3=w1909 |Metrics age:47.7 length:0.856 ctr:0.0705
|Article id=a110x76 topic=t2 source=s0 tag0=w39 tag1=w13 tag2=w13 tag3=w0 |Metrics age:15.9 length:0.65 ctr:0.0472
|Article id=a110x1277 topic=t7 source=s42 tag0=w12 tag1=w312 tag2=w2 tag3=w3 |Metrics age:10 length:0.966 ctr:0.0524
|Article id=a110x965 topic=t8 source=s39 tag0=w113 tag1=w0 tag2=w2753 tag3=w50 |Metrics age:22.8 length:0.217 ctr:0.0206
|Article id=a110x1463 topic=t7 source=s20 tag0=w999 tag1=w643 tag2=w33 tag3=w2 |Metrics age:11.4 length:0.28 ctr:0.0295
|Article id=a110x209 topic=t5 source=s4 tag0=w931 tag1=w82 tag2=w12 tag3=w62 |Metrics age:13.6 length:0.761 ctr:0.0323
|Article id=a110x1161 topic=t6 source=s38 tag0=w107 tag1=w455 tag2=w97 tag3=w3 |Metrics age:38.2 length:0.333 ctr:0.0174
0:-1:0.525 |Article id=a110x11 topic=t10 source=s5 tag0=w1 tag1=w2 tag2=w194 tag3=w224 |Metrics age length:0.047 ctr:0.0866
|Article id=a110x1894 topic=t3 source=s0 tag0=w12 tag1=w7 tag2=w62 tag3=w2954 |Metrics age:47.9 length:0.474 ctr:0.0129
|Article id=a110x1482 topic=t5 source=s2 tag0=w1 tag1=w3 tag2=w11 tag3=w307 |Metrics age:1.9 length:0.09 ctr:0.0344
|Article id=a110x81 topic=t10 source=s5 tag0=w90 tag1=w22 tag2=w179 tag3=w718 |Metrics age:10.7 length:0.149 ctr:0.0263

shared |User segment=g4 country=c10 id=u110x100 read0=w0 read1=w2 read2=w2 read3=w2 read4=w83 read5=w10 read6=w33 e0:-1.1008 e1:0.6621 e2:0.3779 e3:-0.2986 |Visit device=d2 hour=h14 weekday=w1 referrer=r0
|Article id=a110x955 topic=t11 source=s0 tag0=w1 tag1=w152 tag2=w2619 tag3=w1232 |Metrics age:5 length:0.332 ctr:0.1005
|Article id=a110x1698 topic=t1 source=s46 tag0=w1089 tag1=w2 tag2=w170 tag3=w4 |Metrics age:37.5 length:0.371 ctr:0.0954
|Article id=a110x1098 topic=t8 source=s6 tag0=w1936 tag1=w1741 tag2=w44 tag3=w141 |Metrics age:0.1 length:0.051 ctr:0.0121
|Article id=a110x397 topic=t2 source=s57 tag0=w25 tag1=w1401 tag2=w183 tag3=w1535 |Metrics age:45.3 length:0.499 ctr:0.0834
|Article id=a110x1868 topic=t7 source=s0 tag0=w0 tag1=w23 tag2=w31 tag3=w89 |Metrics age:39 length:0.755 ctr:0.084
|Article id=a110x1335 topic=t2 source=s27 tag0=w60 tag1=w477 tag2=w33 tag3=w110 |Metrics age:28.5 length:0.423 ctr:0.0618
|Article id=a110x1254 topic=t2 source=s22 tag0=w493 tag1=w5 tag2=w1 tag3=w19 |Metrics age:4.4 length:0.118 ctr:0.0412
|Article id=a110x1400 topic=t5 source=s39 tag0=w1041 tag1=w2253 tag2=w18 tag3=w1023 |Metrics age:8.3 length:0.664 ctr:0.0869
|Article id=a110x875 topic=t1 source=s28 tag0=w166 tag1=w726 tag2=w0 tag3=w45 |Metrics age:41 length:0.273 ctr:0.0443
|Article id=a110x1529 topic=t1 source=s5 tag0=w790 tag1=w7 tag2=w2 tag3=w44 |Metrics age:1.3 length:0.358 ctr:0.0364
0:-1:0.025 |Article id=a110x699 topic=t10 source=s15 tag0=w1004 tag1=w0 tag2=w812 tag3=w0 |Metrics age:26.1 length:0.924 ctr:0.0686
|Article id=a110x942 topic=t10 source=s0 tag0=w76 tag1=w1359 tag2=w461 tag3=w139 |Metrics age:10.9 length:0.496 ctr:0.0466
|Article id=a110x371 topic=t1 source=s4 tag0=w0 tag1=w132 tag2=w902 tag3=w1 |Metrics age:23.8 length:0.647 ctr:0.0448
|Article id=a110x1079 topic=t3 source=s4 tag0=w85 tag1=w0 tag2=w56 tag3=w20 |Metrics age:45.7 length:0.026 ctr:0.0331
|Article id=a110x312 topic=t5 source=s0 tag0=w106 tag1=w5 tag2=w218 tag3=w49 |Metrics age:19.8 length:0.209 ctr:0.0881
|Article id=a110x1171 topic=t6 source=s7 tag0=w40 tag1=w255 tag2=w299 tag3=w1 |Metrics age:46.9 length:0.893 ctr:0.0561
|Article id=a110x1712 topic=t10 source=s37 tag0=w1077 tag1=w915 tag2=w1049 tag3=w10 |Metrics age:21.4 length:0.957 ctr:0.0526
|Article id=a110x1210 topic=t2 source=s0 tag0=w10 tag1=w176 tag2=w0 tag3=w10 |Metrics age:12.9 length:0.677 ctr:0.0377
|Article id=a110x1195 topic=t0 source=s44 tag0=w275 tag1=w23 tag2=w33 tag3=w0 |Metrics age:30.4 length:0.9 ctr:0.1008
|Article id=a110x1566 topic=t2 source=s22 tag0=w1743 tag1=w2859 tag2=w2 tag3=w14 |Metrics age:13.4 length:0.625 ctr:0.075

shared |User segment=g6 country=c53 id=u110x10 read0=w1 read1=w86 read2=w650 read3=w4 read4=w235 read5=w421 read6=w1578 e0:-0.8865 e1:0.1581 e2:-0.8125 e3:0.0208 |Visit device=d0 hour=h7 weekday=w0 referrer=r7
|Article id=a110x1132 topic=t8 source=s5 tag0=w303 tag1=w52 tag2=w2 tag3=w299 |Metrics age:3.3 length:0.993 ctr:0.0016
0:0:0.525 |Article id=a110x1067 topic=t11 source=s3 tag0=w3 tag1=w185 tag2=w73 tag3=w162 |Metrics age:30.4 length:0.164 ctr:0.1004
|Article id=a110x910 topic=t4 source=s2 tag0=w0 tag1=w0 tag2=w4 tag3=w20 |Metrics age:45.9 length:0.63 ctr:0.0192
|Article id=a110x1990 topic=t11 source=s12 tag0=w49 tag1=w206 tag2=w28 tag3=w57 |Metrics age:19.9 length:0.112 ctr:0.0525
|Article id=a110x1249 topic=t4 source=s0 tag0=w2 tag1=w7 tag2=w8 tag3=w1 |Metrics age:23.5 length:0.27 ctr:0.024
|Article id=a110x566 topic=t9 source=s17 tag0=w1474 tag1=w184 tag2=w41 tag3=w490 |Metrics age:24.9 length:0.557 ctr:0.0042
|Article id=a110x59 topic=t10 source=s0 tag0=w10 tag1=w33 tag2=w0 tag3=w56 |Metrics age:45.9 length:0.232 ctr:0.0205
|Article id=a110x1546 topic=t10 source=s3 tag0=w7 tag1=w106 tag2=w54 tag3=w47 |Metrics age:31.3 length:0.467 ctr:0.0657
|Article id=a110x187 topic=t8 source=s37 tag0=w1004 tag1=w1 tag2=w548 tag3=w110 |Metrics age:1.7 length:0.05 ctr:0.0986
|Article id=a110x652 topic=t5 source=s41 tag0=w19 tag1=w1 tag2=w2200 tag3=w83 |Metrics age:10.4 length:0.347 ctr:0.0368
|Article id=a110x1677 topic=t5 source=s17 tag0=w256 tag1=w1 tag2=w1 tag3=w1615 |Metrics age:47.6 length:0.268 ctr:0.0048
|Article id=a110x1433 topic=t6 source=s45 tag0=w1 tag1=w2903 tag2=w2021 tag3=w1 |Metrics age:29.8 length:0.156 ctr:0.0155
|Article id=a110x1785 topic=t4 source=s37 tag0=w5 tag1=w0 tag2=w17 tag3=w4 |Metrics age:25 length:0.28 ctr:0.0412
|Article id=a110x985 topic=t7 source=s58 tag0=w2 tag1=w11 tag2=w1692 tag3=w12 |Metrics age:41.1 length:0.578 ctr:0.0584
|Article id=a110x1014 topic=t6 source=s36 tag0=w726 tag1=w1 tag2=w6 tag3=w4 |Metrics age:27.6 length:0.705 ctr:0.0133
|Article id=a110x873 topic=t1 source=s1 tag0=w4 tag1=w11 tag2=w552 tag3=w390 |Metrics age:0.2 length:0.59 ctr:0.0403
|Article id=a110x497 topic=t3 source=s18 tag0=w102 tag1=w256 tag2=w622 tag3=w111 |Metrics age:30 length:0.888 ctr:0.0455
|Article id=a110x74 topic=t6 source=s52 tag0=w36 tag1=w8 tag2=w32 tag3=w87 |Metrics age:12.7 length:0.742 ctr:0.0311
|Article id=a110x1401 topic=t5 source=s3 tag0=w300 tag1=w2429 tag2=w100 tag3=w2295 |Metrics age:0.6 length:0.424 ctr:0.0307
|Article id=a110x1224 topic=t5 source=s0 tag0=w1 tag1=w24 tag2=w5 tag3=w20 |Metrics age:1.5 length:0.549 ctr:0.0478

shared |User segment=g5 country=c17 id=u110x1218 read0=w335 read1=w0 read2=w277 read3=w28 read4=w227 read5=w2 read6=w3 e0:2.1686 e1:-0.4126 e2:1.7424 e3:2.0045 |Visit device=d2 hour=h7 weekday=w0 referrer=r2
|Article id=a110x1903 topic=t9 source=s50 tag0=w2646 tag1=w20 tag2=w353 tag3=w8 |Metrics age:47.9 length:0.528 ctr:0.0619
|Article id=a110x1569 topic=t1 source=s0 tag0=w253 tag1=w141 tag2=w0 tag3=w0 |Metrics age:38.1 length:0.389 ctr:0.0846
0:-1:0.525 |Article id=a110x1955 topic=t7 source=s6 tag0=w1846 tag1=w49 tag2=w0 tag3=w69 |Metrics age:7.7 length:0.022 ctr:0.1003
|Article id=a110x712 topic=t8 source=s0 tag0=w70 tag1=w0 tag2=w33 tag3=w2912 |Metrics age:8.7 length:0.094 ctr:0.0855
|Article id=a110x903 topic=t0 source=s57 tag0=w559 tag1=w57 tag2=w97 tag3=w76 |Metrics age:41.9 length:0.179 ctr:0.0156
|Article id=a110x1370 topic=t6 source=s9 tag0=w24 tag1=w1659 tag2=w246 tag3=w2974 |Metrics age:25.3 length:0.935 ctr:0.0738
|Article id=a110x1495 topic=t1 source=s24 tag0=w15 tag1=w3 tag2=w2703 tag3=w1725 |Metrics age:14.3 length:0.773 ctr:0.0499
|Article id=a110x1750 topic=t5 source=s17 tag0=w27 tag1=w792 tag2=w0 tag3=w47 |Metrics age:0.5 length:0.95 ctr:0.0082
|Article id=a110x1665 topic=t4 source=s38 tag0=w10 tag1=w198 tag2=w4 tag3=w52 |Metrics age:20.3 length:0.752 ctr:0.0924
|Article id=a110x854 topic=t2 source=s1 tag0=w0 tag1=w254 tag2=w3 tag3=w192 |Metrics age:46.2 length:0.743 ctr:0.0107
|Article id=a110x1963 topic=t4 source=s36 tag0=w191 tag1=w222 tag2=w46 tag3=w9 |Metrics age:11.2 length:0.738 ctr:0.0527
|Article id=a110x1985 topic=t1 source=s0 tag0=w203 tag1=w16 tag2=w1 tag3=w28 |Metrics age:31.7 length:0.832 ctr:0.0758
|Article id=a110x20 topic=t2 source=s26 tag0=w1 tag1=w1 tag2=w87 tag3=w3 |Metrics age:11.8 length:0.689 ctr:0.0128
|Article id=a110x1311 topic=t9 source=s1 tag0=w51 tag1=w657 tag2=w1 tag3=w0 |Metrics age:28.9 length:0.644 ctr:0.0649
|Article id=a110x703 topic=t1 source=s10 tag0=w12 tag1=w29 tag2=w413 tag3=w33 |Metrics age:35.9 length:0.304 ctr:0.0728
|Article id=a110x1319 topic=t9 source=s7 tag0=w0 tag1=w463 tag2=w1 tag3=w52 |Metrics age:8.8 length:0.498 ctr:0.0619
|Article id=a110x1595 topic=t2 source=s8 tag0=w0 tag1=w41 tag2=w212 tag3=w742 |Metrics age:34.8 length:0.444 ctr:0.0011
|Article id=a110x131 topic=t0 source=s40 tag0=w82 tag1=w0 tag2=w73 tag3=w163 |Metrics age:5.3 length:0.676 ctr:0.085
|Article id=a110x171 topic=t9 source=s29 tag0=w178 tag1=w8 tag2=w1 tag3=w336 |Metrics age:17.5 length:0.977 ctr:0.0851
|Article id=a110x499 topic=t11 source=s2 tag0=w5 tag1=w89 tag2=w77 tag3=w126 |Metrics age:26.9 length:0.908 ctr:0.1

shared |User segment=g1 country=c0 id=u110x1509 read0=w1208 read1=w12 read2=w1 read3=w1924 read4=w14 read5=w16 read6=w1 e0:0.9452 e1:-1.3315 e2:-1.8111 e3:-0.8548 |Visit device=d0 hour=h22 weekday=w3 referrer=r11
|Article id=a110x1860 topic=t5 source=s2 tag0=w114 tag1=w558 tag2=w869 tag3=w2 |Metrics age:23.4 length:0.558 ctr:0.0668
|Article id=a110x234 topic=t4 source=s31 tag0=w25 tag1=w0 tag2=w1 tag3=w0 |Metrics age:18 length:0.077 ctr:0.0338
|Article id=a110x371 topic=t1 source=s4 tag0=w0 tag1=w132 tag2=w902 tag3=w1 |Metrics age:23.8 length:0.647 ctr:0.0448
|Article id=a110x1081 topic=t3 source=s46 tag0=w0 tag1=w50 tag2=w175 tag3=w1440 |Metrics age:46.6 length:0.645 ctr:0.0652
|Article id=a110x546 topic=t2 source=s0 tag0=w25 tag1=w11 tag2=w201 tag3=w0 |Metrics age:43.9 length:0.45 ctr:0.0661
|Article id=a110x1153 topic=t9 source=s4 tag0=w127 tag1=w9 tag2=w87 tag3=w212 |Metrics age:45.3 length:0.328 ctr:0.0109
|Article id=a110x1946 topic=t2 source=s0 tag0=w64 tag1=w1341 tag2=w957 tag3=w1272 |Metrics age:39.4 length:0.112 ctr:0.0273
|Article id=a110x1187 topic=t0 source=s19 tag0=w109 tag1=w125 tag2=w69 tag3=w0 |Metrics age:27.8 length:0.335 ctr:0.0022
|Article id=a110x884 topic=t11 source=s5 tag0=w10 tag1=w2542 tag2=w1411 tag3=w14 |Metrics age:44.7 length:0.475 ctr:0.0656
0:0:0.525 |Article id=a110x720 topic=t11 source=s2 tag0=w67 tag1=w13 tag2=w25 tag3=w48 |Metrics age:29 length:0.471 ctr:0.1004
|Article id=a110x886 topic=t9 source=s10 tag0=w235 tag1=w8 tag2=w322 tag3=w101 |Metrics age:4.4 length:0.264 ctr:0.0214
|Article id=a110x1167 topic=t11 source=s6 tag0=w7 tag1=w2917 tag2=w437 tag3=w154 |Metrics age:21.6 length:0.78 ctr:0.0196
|Article id=a110x367 topic=t11 source=s5 tag0=w123 tag1=w576 tag2=w2 tag3=w123 |Metrics age:6.2 length:0.065 ctr:0.076
|Article id=a110x1880 topic=t11 source=s1 tag0=w721 tag1=w27 tag2=w90 tag3=w0 |Metrics age:35.6 length:0.703 ctr:0.0658
|Article id=a110x1906 topic=t3 source=s1 tag0=w75 tag1=w32 tag2=w529 tag3=w0 |Metrics age:38.4 length:0.967 ctr:0.066
|Article id=a110x609 topic=t4 source=s1 tag0=w931 tag1=w122 tag2=w0 tag3=w165 |Metrics age:23.1 length:0.655 ctr:0.029
|Article id=a110x1418 topic=t0 source=s36 tag0=w181 tag1=w63 tag2=w2777 tag3=w238 |Metrics age:44.8 length:0.619 ctr:0.0628
|Article id=a110x1890 topic=t0 source=s33 tag0=w854 tag1=w383 tag2=w193 tag3=w13 |Metrics age:4.6 length:0.33 ctr:0.0114
|Article id=a110x1846 topic=t7 source=s0 tag0=w402 tag1=w1663 tag2=w2 tag3=w604 |Metrics age:34.8 length:0.841 ctr:0.0101
|Article id=a110x622 topic=t1 source=s2 tag0=w1 tag1=w971 tag2=w0 tag3=w3 |Metrics age:44.3 length:0.132 ctr:0.0825

shared |User segment=g3 country=c2 id=u110x14456 read0=w15 read1=w4 read2=w113 read3=w972 read4=w8 read5=w1 read6=w22 e0:1.7738 e1:-0.5683 e2:-0.3863 e3:1.113 |Visit device=d1 hour=h5 weekday=w4 referrer=r7
|Article id=a110x1567 topic=t1 source=s21 tag0=w0 tag1=w0 tag2=w13 tag3=w96 |Metrics age:4.2 length:0.903 ctr:0.0632
|Article id=a110x1700 topic=t10 source=s0 tag0=w20 tag1=w495 tag2=w19 tag3=w4 |Metrics age:27.1 length:0.123 ctr:0.0376
|Article id=a110x1781 topic=t2 source=s0 tag0=w7 tag1=w1249 tag2=w12 tag3=w0 |Metrics age:38.1 length:0.398 ctr:0.0406
0:0:0.525 |Article id=a110x91 topic=t10 source=s32 tag0=w239 tag1=w75 tag2=w149 tag3=w87 |Metrics age:46.6 length:0.907 ctr:0.1002
|Article id=a110x288 topic=t2 source=s10 tag0=w1429 tag1=w129 tag2=w687 tag3=w227 |Metrics age:38.8 length:0.158 ctr:0.0699
|Article id=a110x425 topic=t4 source=s38 tag0=w319 tag1=w2 tag2=w2302 tag3=w142 |Metrics age:13.2 length:0.288 ctr:0.0325
|Article id=a110x1340 topic=t0 source=s1 tag0=w1829 tag1=w14 tag2=w1436 tag3=w126 |Metrics age:44.5 length:0.589 ctr:0.0117
|Article id=a110x1152 topic=t6 source=s55 tag0=w1 tag1=w37 tag2=w244 tag3=w788 |Metrics age:35.8 length:0.437 ctr:0.0565
|Article id=a110x118 topic=t11 source=s7 tag0=w2 tag1=w1247 tag2=w405 tag3=w11 |Metrics age:9 length:0.277 ctr:0.0643
|Article id=a110x1503 topic=t11 source=s12 tag0=w1068 tag1=w0 tag2=w1069 tag3=w144 |Metrics age:5 length:0.799 ctr:0.0637
|Article id=a110x936 topic=t4 source=s0 tag0=w332 tag1=w1 tag2=w3 tag3=w21 |Metrics age:20.3 length:0.335 ctr:0.0607
|Article id=a110x557 topic=t6 source=s1 tag0=w27 tag1=w507 tag2=w396 tag3=w15 |Metrics age:8.5 length:0.653 ctr:0.0467
|Article id=a110x174 topic=t9 source=s37 tag0=w14 tag1=w960 tag2=w1875 tag3=w1973 |Metrics age:9.4 length:0.095 ctr:0.0392
|Article id=a110x495 topic=t8 source=s58 tag0=w26 tag1=w6 tag2=w376 tag3=w1083 |Metrics age:30.3 length:0.686 ctr:0.0134
|Article id=a110x45 topic=t6 source=s8 tag0=w169 tag1=w51 tag2=w45 tag3=w78 |Metrics age:12.8 length:0.053 ctr:0.0553
|Article id=a110x493 topic=t6 source=s53 tag0=w204 tag1=w292 tag2=w90 tag3=w5 |Metrics age:40.7 length:0.025 ctr:0.0798
|Article id=a110x211 topic=t6 source=s35 tag0=w75 tag1=w6 tag2=w1 tag3=w1840 |Metrics age:29.4 length:0.597 ctr:0.0563
|Article id=a110x767 topic=t5 source=s3 tag0=w269 tag1=w23 tag2=w0 tag3=w96 |Metrics age:28.5 length:0.322 ctr:0.0223
|Article id=a110x1096 topic=t3 source=s3 tag0=w6 tag1=w740 tag2=w0 tag3=w2 |Metrics age:23.2 length:0.696 ctr:0.0306
|Article id=a110x114 topic=t4 source=s39 tag0=w30 tag1=w4 tag2=w1 tag3=w4 |Metrics age:24.1 length:0.955 ctr:0.0038

shared |User segment=g3 country=c63 id=u110x14062 read0=w72 read1=w773 read2=w383 read3=w127 read4=w473 read5=w3 read6=w170 e0:-0.5463 e1:1.9074 e2:0.9446 e3:0.1401 |Visit device=d0 hour=h14 weekday=w2 referrer=r5
|Article id=a110x673 topic=t3 source=s7 tag0=w68 tag1=w317 tag2=w11 tag3=w22 |Metrics age:32.3 length:0.452 ctr:0.1002
|Article id=a110x1608 topic=t1 source=s1 tag0=w77 tag1=w0 tag2=w641 tag3=w206 |Metrics age:27.1 length:0.232 ctr:0.0245
|Article id=a110x1458 topic=t2 source=s0 tag0=w271 tag1=w273 tag2=w215 tag3=w9 |Metrics age:31.4 length:0.073 ctr:0.0116
0:-1:0.525 |Article id=a110x265 topic=t6 source=s11 tag0=w482 tag1=w87 tag2=w59 tag3=w1 |Metrics age:21.2 length:0.779 ctr:0.1008
|Article id=a110x1628 topic=t11 source=s0 tag0=w28 tag1=w419 tag2=w578 tag3=w85 |Metrics age:42.4 length:0.729 ctr:0.0249
|Article id=a110x987 topic=t9 source=s8 tag0=w2 tag1=w7 tag2=w11 tag3=w193 |Metrics age:9.3 length:0.663 ctr:0.0727
|Article id=a110x439 topic=t7 source=s29 tag0=w132 tag1=w6 tag2=w2 tag3=w1 |Metrics age:16.3 length:0.311 ctr:0.0972
|Article id=a110x810 topic=t6 source=s8 tag0=w13 tag1=w837 tag2=w313 tag3=w265 |Metrics age:30.6 length:0.324 ctr:0.083
|Article id=a110x1991 topic=t6 source=s5 tag0=w0 tag1=w30 tag2=w135 tag3=w278 |Metrics age:8.3 length:0.349 ctr:0.0088
|Article id=a110x274 topic=t3 source=s19 tag0=w4 tag1=w116 tag2=w95 tag3=w1512 |Metrics age:24.9 length:0.765 ctr:0.084
|Article id=a110x1909 topic=t5 source=s11 tag0=w31 tag1=w9 tag2=w1659 tag3=w5 |Metrics age:41.6 length:0.995 ctr:0.0081
|Article id=a110x1612 topic=t11 source=s39 tag0=w16 tag1=w3 tag2=w1199 tag3=w459 |Metrics age:6.2 length:0.575 ctr:0.0363
|Article id=a110x1545 topic=t5 source=s19 tag0=w854 tag1=w0 tag2=w80 tag3=w98 |Metrics age:20.2 length:0.181 ctr:0.0626
|Article id=a110x1911 topic=t4 source=s1 tag0=w1 tag1=w246 tag2=w851 tag3=w66 |Metrics age:11.1 length:0.377 ctr:0.0558
|Article id=a110x1533 topic=t4 source=s0 tag0=w1774 tag1=w19 tag2=w104 tag3=w8 |Metrics age:43.2 length:0.064 ctr:0.0518
|Article id=a110x1962 topic=t1 source=s0 tag0=w492 tag1=w340 tag2=w128 tag3=w1 |Metrics age:6.3 length:0.959 ctr:0.0096
|Article id=a110x1276 topic=t0 source=s21 tag0=w12 tag1=w76 tag2=w20 tag3=w95 |Metrics age:35.6 length:0.459 ctr:0.0403
|Article id=a110x557 topic=t6 source=s1 tag0=w27 tag1=w507 tag2=w396 tag3=w15 |Metrics age:8.5 length:0.653 ctr:0.0467
|Article id=a110x848 topic=t2 source=s1 tag0=w346 tag1=w62 tag2=w596 tag3=w3 |Metrics age:37.3 length:0.201 ctr:0.0174
|Article id=a110x1218 topic=t4 source=s1 tag0=w7 tag1=w2 tag2=w151 tag3=w196 |Metrics age:38 length:0.525 ctr:0.0109

shared |User segment=g3 country=c2 id=u110x85 read0=w1348 read1=w1 read2=w2002 read3=w1 read4=w1 read5=w2 read6=w514 e0:0.3541 e1:0.4627 e2:-0.8147 e3:-0.9115 |Visit device=d1 hour=h11 weekday=w0 referrer=r0
|Article id=a110x1168 topic=t8 source=s23 tag0=w204 tag1=w2802 tag2=w24 tag3=w1447 |Metrics age:23.2 length:0.064 ctr:0.0056
|Article id=a110x1545 topic=t5 source=s19 tag0=w854 tag1=w0 tag2=w80 tag3=w98 |Metrics age:20.2 length:0.181 ctr:0.0626
|Article id=a110x1473 topic=t7 source=s1 tag0=w28 tag1=w0 tag2=w86 tag3=w1301 |Metrics age:5.4 length:0.706 ctr:0.0541
|Article id=a110x110 topic=t4 source=s43 tag0=w60 tag1=w1 tag2=w84 tag3=w137 |Metrics age:11.8 length:0.951 ctr:0.0828
|Article id=a110x509 topic=t8 source=s19 tag0=w1 tag1=w43 tag2=w1034 tag3=w6 |Metrics age:13.3 length:0.582 ctr:0.0666
|Article id=a110x30 topic=t6 source=s3 tag0=w22 tag1=w8 tag2=w2990 tag3=w30 |Metrics age:7.7 length:0.755 ctr:0.0438
|Article id=a110x714 topic=t11 source=s2 tag0=w1180 tag1=w259 tag2=w396 tag3=w6 |Metrics age:26.7 length:0.072 ctr:0.0427
|Article id=a110x108 topic=t8 source=s21 tag0=w628 tag1=w0 tag2=w111 tag3=w14 |Metrics age:6.3 length:0.572 ctr:0.0789
|Article id=a110x578 topic=t5 source=s28 tag0=w0 tag1=w24 tag2=w3 tag3=w1 |Metrics age:11.5 length:0.081 ctr:0.0944
|Article id=a110x1194 topic=t7 source=s3 tag0=w1605 tag1=w0 tag2=w800 tag3=w0 |Metrics age:5.7 length:0.047 ctr:0.0959
|Article id=a110x1796 topic=t11 source=s30 tag0=w45 tag1=w155 tag2=w54 tag3=w1670 |Metrics age:13.4 length:0.766 ctr:0.0559
|Article id=a110x438 topic=t8 source=s1 tag0=w5 tag1=w4 tag2=w21 tag3=w33 |Metrics age:10.7 length:0.737 ctr:0.0381
|Article id=a110x668 topic=t10 source=s1 tag0=w1 tag1=w78 tag2=w328 tag3=w171 |Metrics age:43 length:0.107 ctr:0.0017
|Article id=a110x1049 topic=t8 source=s14 tag0=w140 tag1=w2187 tag2=w0 tag3=w29 |Metrics age:16.3 length:0.792 ctr:0.0282
|Article id=a110x1808 topic=t3 source=s8 tag0=w101 tag1=w62 tag2=w1 tag3=w56 |Metrics age:35.1 length:0.788 ctr:0.0385
|Article id=a110x1661 topic=t9 source=s7 tag0=w149 tag1=w0 tag2=w297 tag3=w2882 |Metrics age:47.6 length:0.824 ctr:0.0603
|Article id=a110x1700 topic=t10 source=s0 tag0=w20 tag1=w495 tag2=w19 tag3=w4 |Metrics age:27.1 length:0.123 ctr:0.0376
|Article id=a110x781 topic=t4 source=s12 tag0=w458 tag1=w62 tag2=w93 tag3=w31 |Metrics age:21.6 length:0.366 ctr:0.0738
0:0:0.525 |Article id=a110x439 topic=t7 source=s29 tag0=w132 tag1=w6 tag2=w2 tag3=w1 |Metrics age:16.3 length:0.311 ctr:0.0972
|Article id=a110x1549 topic=t3 source=s2 tag0=w103 tag1=w4 tag2=w13 tag3=w87 |Metrics age:7.4 length:0.101 ctr:0.067

shared |User segment=g1 country=c27 id=u110x0 read0=w1993 read1=w0 read2=w122 read3=w2608 read4=w0 read5=w15 read6=w22 e0:-0.5198 e1:-0.681 e2:-2.0421 e3:-0.644 |Visit device=d0 hour=h9 weekday=w1 referrer=r9
|Article id=a110x104 topic=t9 source=s0 tag0=w756 tag1=w4 tag2=w2636 tag3=w1 |Metrics age:32.3 length:0.147 ctr:0.0698
|Article id=a110x1500 topic=t1 source=s2 tag0=w1743 tag1=w145 tag2=w4 tag3=w7 |Metrics age:7.9 length:0.707 ctr:0.0161
|Article id=a110x310 topic=t5 source=s1 tag0=w137 tag1=w13 tag2=w196 tag3=w83 |Metrics age:11.8 length:0.894 ctr:0.0184
|Article id=a110x808 topic=t4 source=s0 tag0=w1141 tag1=w6 tag2=w18 tag3=w791 |Metrics age:31.4 length:0.17 ctr:0.0368
|Article id=a110x1521 topic=t1 source=s43 tag0=w208 tag1=w33 tag2=w5 tag3=w50 |Metrics age:3.6 length:0.452 ctr:0.086
|Article id=a110x1145 topic=t8 source=s26 tag0=w31 tag1=w1218 tag2=w1667 tag3=w6 |Metrics age:34.2 length:0.407 ctr:0.077
|Article id=a110x1750 topic=t5 source=s17 tag0=w27 tag1=w792 tag2=w0 tag3=w47 |Metrics age:0.5 length:0.95 ctr:0.0082
|Article id=a110x749 topic=t10 source=s14 tag0=w0 tag1=w53 tag2=w0 tag3=w17 |Metrics age:14.3 length:0.337 ctr:0.0231
|Article id=a110x1161 topic=t6 source=s38 tag0=w107 tag1=w455 tag2=w97 tag3=w3 |Metrics age:38.2 length:0.333 ctr:0.0174
|Article id=a110x72 topic=t3 source=s0 tag0=w5 tag1=w6 tag2=w420 tag3=w1606 |Metrics age:19.9 length:0.326 ctr:0.0183
|Article id=a110x1418 topic=t0 source=s36 tag0=w181 tag1=w63 tag2=w2777 tag3=w238 |Metrics age:44.8 length:0.619 ctr:0.0628
|Article id=a110x29 topic=t2 source=s1 tag0=w9 tag1=w0 tag2=w825 tag3=w3 |Metrics age:15.7 length:0.993 ctr:0.0915
|Article id=a110x1054 topic=t5 source=s1 tag0=w2563 tag1=w54 tag2=w1 tag3=w147 |Metrics age:42.4 length:0.567 ctr:0.049
0:0:0.525 |Article id=a110x852 topic=t3 source=s36 tag0=w2 tag1=w1473 tag2=w718 tag3=w2857 |Metrics age:9.1 length:0.084 ctr:0.0933
|Article id=a110x378 topic=t10 source=s8 tag0=w0 tag1=w649 tag2=w2170 tag3=w725 |Metrics age:7.5 length:0.726 ctr:0.0251
|Article id=a110x0 topic=t3 source=s5 tag0=w186 tag1=w794 tag2=w979 tag3=w2 |Metrics age:28.5 length:0.215 ctr:0.0368
|Article id=a110x1722 topic=t10 source=s9 tag0=w1 tag1=w39 tag2=w17 tag3=w2672 |Metrics age:43.5 length:0.404 ctr:0.0888
|Article id=a110x18 topic=t5 source=s8 tag0=w758 tag1=w14 tag2=w1165 tag3=w2183 |Metrics age:18.9 length:0.267 ctr:0.0897
|Article id=a110x320 topic=t3 source=s1 tag0=w1486 tag1=w788 tag2=w187 tag3=w3 |Metrics age:9.1 length:0.952 ctr:0.0831
|Article id=a110x1740 topic=t10 source=s21 tag0=w31 tag1=w240 tag2=w9 tag3=w360 |Metrics age:37 length:0.084 ctr:0.0431

shared |User segment=g4 country=c10 id=u110x484 read0=w0 read1=w127 read2=w29 read3=w45 read4=w8 read5=w25 read6=w153 e0:-0.8728 e1:-0.1725 e2:-1.3887 e3:-0.4547 |Visit device=d1 hour=h0 weekday=w2 referrer=r18
|Article id=a110x1393 topic=t2 source=s5 tag0=w0 tag1=w28 tag2=w283 tag3=w856 |Metrics age:15.9 length:0.744 ctr:0.0409
|Article id=a110x1173 topic=t5 source=s26 tag0=w0 tag1=w4 tag2=w855 tag3=w62 |Metrics age:13.2 length:0.152 ctr:0.0339
|Article id=a110x122 topic=t8 source=s10 tag0=w1316 tag1=w15 tag2=w1949 tag3=w8 |Metrics age:34.6 length:0.127 ctr:0.0792
|Article id=a110x1826 topic=t10 source=s3 tag0=w48 tag1=w7 tag2=w27 tag3=w639 |Metrics age:28.1 length:0.546 ctr:0.037
|Article id=a110x1218 topic=t4 source=s1 tag0=w7 tag1=w2 tag2=w151 tag3=w196 |Metrics age:38 length:0.525 ctr:0.0109
|Article id=a110x1646 topic=t7 source=s10 tag0=w65 tag1=w36 tag2=w1816 tag3=w24 |Metrics age:0.4 length:0.751 ctr:0.0431
|Article id=a110x1258 topic=t2 source=s2 tag0=w922 tag1=w1433 tag2=w4 tag3=w634 |Metrics age:38.8 length:0.616 ctr:0.022
|Article id=a110x1969 topic=t11 source=s50 tag0=w1 tag1=w230 tag2=w210 tag3=w54 |Metrics age:19.2 length:0.811 ctr:0.0232
|Article id=a110x66 topic=t7 source=s5 tag0=w300 tag1=w32 tag2=w518 tag3=w10 |Metrics age:17.5 length:0.584 ctr:0.0322
|Article id=a110x866 topic=t11 source=s0 tag0=w1022 tag1=w14 tag2=w90 tag3=w54 |Metrics age:13.9 length:0.807 ctr:0.034
0:-1:0.525 |Article id=a110x861 topic=t3 source=s42 tag0=w1578 tag1=w30 tag2=w3 tag3=w371 |Metrics age:12.5 length:0.089 ctr:0.0966
|Article id=a110x721 topic=t8 source=s0 tag0=w23 tag1=w38 tag2=w24 tag3=w15 |Metrics age:48 length:0.547 ctr:0.009
|Article id=a110x859 topic=t10 source=s10 tag0=w24 tag1=w82 tag2=w9 tag3=w956 |Metrics age:6.9 length:0.703 ctr:0.0873
|Article id=a110x1437 topic=t6 source=s41 tag0=w48 tag1=w6 tag2=w1 tag3=w134 |Metrics age:47.9 length:0.132 ctr:0.0578
|Article id=a110x799 topic=t5 source=s0 tag0=w5 tag1=w486 tag2=w2588 tag3=w3 |Metrics age:21.9 length:0.636 ctr:0.007
|Article id=a110x1579 topic=t10 source=s40 tag0=w1 tag1=w45 tag2=w74 tag3=w75 |Metrics age:46.3 length:0.303 ctr:0.0772
|Article id=a110x463 topic=t1 source=s1 tag0=w72 tag1=w197 tag2=w7 tag3=w0 |Metrics age:7.8 length:0.909 ctr:0.0226
|Article id=a110x65 topic=t7 source=s0 tag0=w79 tag1=w0 tag2=w11 tag3=w1069 |Metrics age:28.9 length:0.68 ctr:0.0683
|Article id=a110x1894 topic=t3 source=s0 tag0=w12 tag1=w7 tag2=w62 tag3=w2954 |Metrics age:47.9 length:0.474 ctr:0.0129
|Article id=a110x1410 topic=t6 source=s0 tag0=w124 tag1=w362 tag2=w1 tag3=w154 |Metrics age:14.3 length:0.18 ctr:0.0791

shared |User segment=g0 country=c0 id=u110x25114 read0=w18 read1=w1851 read2=w694 read3=w219 read4=w11 read5=w0 read6=w2671 e0:-0.3249 e1:-0.6349 e2:0.2458 e3:1.1972 |Visit device=d2 hour=h20 weekday=w3 referrer=r15
|Article id=a110x746 topic=t5 source=s1 tag0=w163 tag1=w5 tag2=w5 tag3=w19 |Metrics age:32.9 length:0.314 ctr:0.0762
|Article id=a110x163 topic=t4 source=s0 tag0=w96 tag1=w26 tag2=w12 tag3=w237 |Metrics age:30.9 length:0.57 ctr:0.0902
|Article id=a110x326 topic=t11 source=s31 tag0=w0 tag1=w0 tag2=w55 tag3=w0 |Metrics age:40.2 length:0.64 ctr:0.076
|Article id=a110x47 topic=t5 source=s9 tag0=w154 tag1=w1069 tag2=w790 tag3=w175 |Metrics age:24.6 length:0.59 ctr:0.0712
|Article id=a110x876 topic=t8 source=s5 tag0=w129 tag1=w1066 tag2=w15 tag3=w5 |Metrics age:20.3 length:0.487 ctr:0.0426
|Article id=a110x511 topic=t1 source=s0 tag0=w682 tag1=w67 tag2=w421 tag3=w232 |Metrics age:21 length:0.263 ctr:0.0923
|Article id=a110x1041 topic=t9 source=s1 tag0=w25 tag1=w1 tag2=w2760 tag3=w839 |Metrics age:22.3 length:0.28 ctr:0.0857
|Article id=a110x1576 topic=t4 source=s1 tag0=w21 tag1=w15 tag2=w1700 tag3=w13 |Metrics age:8.8 length:0.746 ctr:0.0517
|Article id=a110x2 topic=t0 source=s5 tag0=w442 tag1=w2 tag2=w24 tag3=w105 |Metrics age:15 length:0.882 ctr:0.0541
|Article id=a110x1601 topic=t9 source=s36 tag0=w3 tag1=w1 tag2=w1 tag3=w9 |Metrics age:48.1 length:0.052 ctr:0.0767
|Article id=a110x1913 topic=t9 source=s14 tag0=w860 tag1=w402 tag2=w15 tag3=w16 |Metrics age:46 length:0.984 ctr:0.0961
|Article id=a110x607 topic=t7 source=s6 tag0=w80 tag1=w558 tag2=w119 tag3=w459 |Metrics age:34.9 length:0.715 ctr:0.0706
0:0:0.025 |Article id=a110x1610 topic=t1 source=s7 tag0=w20 tag1=w13 tag2=w410 tag3=w11 |Metrics age:45.5 length:0.444 ctr:0.0362
|Article id=a110x22 topic=t11 source=s25 tag0=w466 tag1=w32 tag2=w2505 tag3=w1247 |Metrics age:44.5 length:0.523 ctr:0.0498
|Article id=a110x1805 topic=t6 source=s42 tag0=w995 tag1=w7 tag2=w1628 tag3=w1657 |Metrics age:40.3 length:0.894 ctr:0.0777
|Article id=a110x745 topic=t5 source=s38 tag0=w84 tag1=w2 tag2=w202 tag3=w6 |Metrics age:12.4 length:0.229 ctr:0.0019
|Article id=a110x431 topic=t0 source=s1 tag0=w9 tag1=w47 tag2=w522 tag3=w1 |Metrics age:42.5 length:0.264 ctr:0.0356
|Article id=a110x970 topic=t2 source=s12 tag0=w1 tag1=w2658 tag2=w710 tag3=w14 |Metrics age:5.4 length:0.638 ctr:0.0927
|Article id=a110x1526 topic=t4 source=s9 tag0=w11 tag1=w0 tag2=w74 tag3=w3 |Metrics age:45 length:0.414 ctr:0.0586
|Article id=a110x1987 topic=t7 source=s6 tag0=w0 tag1=w424 tag2=w434 tag3=w7 |Metrics age:31.7 length:0.897 ctr:0.0142

shared |User segment=g5 country=c132 id=u110x122 read0=w2 read1=w153 read2=w5 read3=w152 read4=w122 read5=w578 read6=w27 e0:0.7517 e1:1.3768 e2:0.5753 e3:0.9522 |Visit device=d1 hour=h22 weekday=w1 referrer=r14
|Article id=a110x1329 topic=t8 source=s0 tag0=w51 tag1=w224 tag2=w308 tag3=w0 |Metrics age:8.9 length:0.665 ctr:0.0723
|Article id=a110x1400 topic=t5 source=s39 tag0=w1041 tag1=w2253 tag2=w18 tag3=w1023 |Metrics age:8.3 length:0.664 ctr:0.0869
|Article id=a110x395 topic=t6 source=s8 tag0=w1409 tag1=w0 tag2=w907 tag3=w10 |Metrics age:14.3 length:0.501 ctr:0.0463
|Article id=a110x1305 topic=t6 source=s0 tag0=w59 tag1=w4 tag2=w629 tag3=w662 |Metrics age:3.2 length:0.263 ctr:0.045
|Article id=a110x1960 topic=t9 source=s31 tag0=w18 tag1=w69 tag2=w1176 tag3=w3 |Metrics age:4.8 length:0.284 ctr:0.0634
|Article id=a110x728 topic=t0 source=s1 tag0=w36 tag1=w158 tag2=w49 tag3=w1118 |Metrics age:38.8 length:0.543 ctr:0.0086
|Article id=a110x483 topic=t6 source=s4 tag0=w9 tag1=w1664 tag2=w41 tag3=w1 |Metrics age:36 length:0.55 ctr:0.081
0:-1:0.525 |Article id=a110x1525 topic=t0 source=s21 tag0=w505 tag1=w1 tag2=w0 tag3=w0 |Metrics age:15.6 length:0.705 ctr:0.087
|Article id=a110x1416 topic=t11 source=s1 tag0=w170 tag1=w202 tag2=w0 tag3=w502 |Metrics age:20.9 length:0.879 ctr:0.032
|Article id=a110x419 topic=t5 source=s29 tag0=w2971 tag1=w8 tag2=w0 tag3=w2 |Metrics age:4.8 length:0.881 ctr:0.0411
|Article id=a110x1821 topic=t5 source=s23 tag0=w2 tag1=w66 tag2=w1457 tag3=w3 |Metrics age:47.8 length:0.866 ctr:0.0217
|Article id=a110x810 topic=t6 source=s8 tag0=w13 tag1=w837 tag2=w313 tag3=w265 |Metrics age:30.6 length:0.324 ctr:0.083
|Article id=a110x764 topic=t2 source=s1 tag0=w0 tag1=w513 tag2=w17 tag3=w300 |Metrics age:29.7 length:0.888 ctr:0.0477
|Article id=a110x623 topic=t6 source=s1 tag0=w447 tag1=w3 tag2=w1858 tag3=w974 |Metrics age:37.3 length:0.648 ctr:0.0081
|Article id=a110x1161 topic=t6 source=s38 tag0=w107 tag1=w455 tag2=w97 tag3=w3 |Metrics age:38.2 length:0.333 ctr:0.0174
|Article id=a110x74 topic=t6 source=s52 tag0=w36 tag1=w8 tag2=w32 tag3=w87 |Metrics age:12.7 length:0.742 ctr:0.0311
|Article id=a110x1530 topic=t8 source=s7 tag0=w6 tag1=w144 tag2=w1 tag3=w11 |Metrics age:5.7 length:0.453 ctr:0.0463
|Article id=a110x1901 topic=t6 source=s0 tag0=w213 tag1=w358 tag2=w9 tag3=w6 |Metrics age:16.8 length:0.331 ctr:0.0143
|Article id=a110x423 topic=t8 source=s2 tag0=w18 tag1=w0 tag2=w0 tag3=w278 |Metrics age:33.8 length:0.882 ctr:0.0391
|Article id=a110x984 topic=t5 source=s33 tag0=w145 tag1=w19 tag2=w1054 tag3=w8 |Metrics age:26 length:0.873 ctr:0.0658

shared |User segment=g3 country=c1 id=u110x4476 read0=w35 read1=w264 read2=w2 read3=w269 read4=w64 read5=w1308 read6=w206 e0:-0.7763 e1:2.1018 e2:-1.0226 e3:0.9415 |Visit device=d0 hour=h2 weekday=w2 referrer=r16
|Article id=a110x223 topic=t11 source=s0 tag0=w19 tag1=w4 tag2=w1259 tag3=w92 |Metrics age:16 length:0.802 ctr:0.0671
|Article id=a110x214 topic=t7 source=s22 tag0=w0 tag1=w4 tag2=w0 tag3=w2711 |Metrics age:24.7 length:0.75 ctr:0.0389
|Article id=a110x899 topic=t6 source=s52 tag0=w1549 tag1=w1231 tag2=w6 tag3=w1356 |Metrics age:25.9 length:0.109 ctr:0.0626
|Article id=a110x1775 topic=t2 source=s12 tag0=w56 tag1=w1827 tag2=w79 tag3=w0 |Metrics age:29.1 length:0.108 ctr:0.0615
|Article id=a110x1340 topic=t0 source=s1 tag0=w1829 tag1=w14 tag2=w1436 tag3=w126 |Metrics age:44.5 length:0.589 ctr:0.0117
|Article id=a110x611 topic=t5 source=s2 tag0=w10 tag1=w18 tag2=w3 tag3=w3 |Metrics age:18 length:0.814 ctr:0.0482
|Article id=a110x616 topic=t3 source=s1 tag0=w1399 tag1=w4 tag2=w144 tag3=w0 |Metrics age:33.8 length:0.341 ctr:0.0753
|Article id=a110x1507 topic=t11 source=s0 tag0=w232 tag1=w1429 tag2=w0 tag3=w1 |Metrics age:22.6 length:0.767 ctr:0.0087
|Article id=a110x215 topic=t4 source=s0 tag0=w630 tag1=w35 tag2=w3 tag3=w1536 |Metrics age:35.4 length:0.957 ctr:0.0268
|Article id=a110x655 topic=t3 source=s4 tag0=w29 tag1=w3 tag2=w119 tag3=w0 |Metrics age:41.9 length:0.53 ctr:0.0846
|Article id=a110x122 topic=t8 source=s10 tag0=w1316 tag1=w15 tag2=w1949 tag3=w8 |Metrics age:34.6 length:0.127 ctr:0.0792
|Article id=a110x157 topic=t3 source=s4 tag0=w2 tag1=w68 tag2=w6 tag3=w10 |Metrics age:11.2 length:0.984 ctr:0.0176
|Article id=a110x976 topic=t0 source=s1 tag0=w15 tag1=w249 tag2=w29 tag3=w20 |Metrics age:7.6 length:0.035 ctr:0.0258
|Article id=a110x553 topic=t7 source=s11 tag0=w11 tag1=w400 tag2=w63 tag3=w761 |Metrics age:27.4 length:0.327 ctr:0.0877
|Article id=a110x1958 topic=t11 source=s41 tag0=w0 tag1=w2 tag2=w64 tag3=w0 |Metrics age:15.7 length:0.803 ctr:0.004
|Article id=a110x1144 topic=t4 source=s9 tag0=w9 tag1=w36 tag2=w81 tag3=w98 |Metrics age:19.6 length:0.646 ctr:0.0425
0:0:0.525 |Article id=a110x630 topic=t9 source=s10 tag0=w12 tag1=w344 tag2=w326 tag3=w1363 |Metrics age:34.5 length:0.634 ctr:0.0905
|Article id=a110x189 topic=t4 source=s35 tag0=w59 tag1=w723 tag2=w108 tag3=w3 |Metrics age:16.4 length:0.672 ctr:0.0568
|Article id=a110x615 topic=t5 source=s9 tag0=w14 tag1=w1770 tag2=w2 tag3=w10 |Metrics age:32 length:0.236 ctr:0.0835
|Article id=a110x1781 topic=t2 source=s0 tag0=w7 tag1=w1249 tag2=w12 tag3=w0 |Metrics age:38.1 length:0.398 ctr:0.0406

shared |User segment=g0 country=c40 id=u110x38736 read0=w0 read1=w268 read2=w17 read3=w180 read4=w0 read5=w389 read6=w4 e0:-0.8797 e1:-0.7681 e2:-0.947 e3:-1.522 |Visit device=d0 hour=h7 weekday=w4 referrer=r10
|Article id=a110x309 topic=t8 source=s2 tag0=w78 tag1=w53 tag2=w113 tag3=w882 |Metrics age:14.9 length:0.681 ctr:0.0171
|Article id=a110x342 topic=t9 source=s0 tag0=w1239 tag1=w400 tag2=w0 tag3=w9 |Metrics age:10 length:0.038 ctr:0.0759
|Article id=a110x1629 topic=t10 source=s1 tag0=w3 tag1=w68 tag2=w252 tag3=w0 |Metrics age:33.7 length:0.849 ctr:0.0617
|Article id=a110x1603 topic=t8 source=s4 tag0=w0 tag1=w178 tag2=w72 tag3=w11 |Metrics age:24.5 length:0.944 ctr:0.011
|Article id=a110x1845 topic=t8 source=s16 tag0=w339 tag1=w5 tag2=w551 tag3=w175 |Metrics age:43.6 length:0.174 ctr:0.0621
|Article id=a110x198 topic=t6 source=s0 tag0=w13 tag1=w0 tag2=w0 tag3=w2 |Metrics age:28.6 length:0.623 ctr:0.0715
|Article id=a110x1560 topic=t10 source=s19 tag0=w1169 tag1=w56 tag2=w10 tag3=w2 |Metrics age:46.2 length:0.137 ctr:0.0143
|Article id=a110x1927 topic=t11 source=s4 tag0=w2118 tag1=w1 tag2=w3 tag3=w20 |Metrics age:44 length:0.44 ctr:0.0852
|Article id=a110x1356 topic=t3 source=s13 tag0=w1873 tag1=w0 tag2=w6 tag3=w69 |Metrics age:14.2 length:0.303 ctr:0.0209
|Article id=a110x506 topic=t7 source=s0 tag0=w1 tag1=w388 tag2=w2063 tag3=w27 |Metrics age:27.6 length:0.174 ctr:0.0799
|Article id=a110x1061 topic=t2 source=s2 tag0=w0 tag1=w28 tag2=w68 tag3=w1 |Metrics age:28.4 length:0.612 ctr:0.026
0:0:0.525 |Article id=a110x914 topic=t1 source=s1 tag0=w11 tag1=w1753 tag2=w221 tag3=w454 |Metrics age:1.1 length:0.815 ctr:0.1005
|Article id=a110x1047 topic=t1 source=s14 tag0=w178 tag1=w1150 tag2=w183 tag3=w8 |Metrics age:35.7 length:0.135 ctr:0.0817
|Article id=a110x924 topic=t6 source=s1 tag0=w1 tag1=w8 tag2=w6 tag3=w6 |Metrics age:26.6 length:0.93 ctr:0.0294
|Article id=a110x1411 topic=t2 source=s10 tag0=w2 tag1=w17 tag2=w0 tag3=w0 |Metrics age:13.1 length:0.282 ctr:0.0163
|Article id=a110x1130 topic=t3 source=s20 tag0=w1 tag1=w45 tag2=w3 tag3=w9 |Metrics age:27.1 length:0.982 ctr:0.039
|Article id=a110x97 topic=t4 source=s31 tag0=w0 tag1=w120 tag2=w47 tag3=w0 |Metrics age:38.1 length:0.416 ctr:0.0392
|Article id=a110x1087 topic=t6 source=s28 tag0=w34 tag1=w209 tag2=w120 tag3=w9 |Metrics age:8 length:0.66 ctr:0.0264
|Article id=a110x1577 topic=t7 source=s0 tag0=w15 tag1=w828 tag2=w204 tag3=w3 |Metrics age:26.3 length:0.637 ctr:0.073
|Article id=a110x550 topic=t7 source=s7 tag0=w0 tag1=w11 tag2=w0 tag3=w8 |Metrics age:6 length:0.837 ctr:0.0675

shared |User segment=g0 country=c3 id=u110x107 read0=w14 read1=w2 read2=w88 read3=w9 read4=w1402 read5=w310 read6=w16 e0:1.1487 e1:-0.2621 e2:0.3213 e3:1.111 |Visit device=d0 hour=h7 weekday=w5 referrer=r12
|Article id=a110x392 topic=t6 source=s1 tag0=w2 tag1=w1778 tag2=w1353 tag3=w128 |Metrics age:25.1 length:0.106 ctr:0.0708
|Article id=a110x747 topic=t9 source=s19 tag0=w1285 tag1=w17 tag2=w92 tag3=w29 |Metrics age:1.1 length:0.42 ctr:0.0988
|Article id=a110x570 topic=t4 source=s4 tag0=w88 tag1=w72 tag2=w0 tag3=w49 |Metrics age:43 length:0.828 ctr:0.0245
|Article id=a110x1459 topic=t3 source=s42 tag0=w708 tag1=w0 tag2=w48 tag3=w2003 |Metrics age:4.1 length:0.624 ctr:0.0174
|Article id=a110x962 topic=t4 source=s0 tag0=w3 tag1=w1 tag2=w4 tag3=w485 |Metrics age:13.4 length:0.554 ctr:0.0794
|Article id=a110x1165 topic=t11 source=s0 tag0=w2959 tag1=w2730 tag2=w7 tag3=w258 |Metrics age:5.5 length:0.358 ctr:0.0257
|Article id=a110x1539 topic=t10 source=s34 tag0=w172 tag1=w59 tag2=w88 tag3=w2007 |Metrics age:33 length:0.238 ctr:0.0326
|Article id=a110x1637 topic=t2 source=s16 tag0=w43 tag1=w12 tag2=w83 tag3=w11 |Metrics age:3.4 length:0.868 ctr:0.0572
|Article id=a110x470 topic=t9 source=s15 tag0=w9 tag1=w761 tag2=w1 tag3=w51 |Metrics age:14.8 length:0.656 ctr:0.0544
|Article id=a110x1281 topic=t8 source=s10 tag0=w22 tag1=w2 tag2=w2 tag3=w14 |Metrics age:33 length:0.984 ctr:0.048
|Article id=a110x1302 topic=t1 source=s0 tag0=w1322 tag1=w498 tag2=w15 tag3=w1 |Metrics age:40.1 length:0.888 ctr:0.0047
|Article id=a110x1572 topic=t8 source=s0 tag0=w0 tag1=w4 tag2=w8 tag3=w0 |Metrics age:20.6 length:0.562 ctr:0.0635
|Article id=a110x1624 topic=t5 source=s20 tag0=w1551 tag1=w565 tag2=w158 tag3=w879 |Metrics age:35 length:0.197 ctr:0.0086
|Article id=a110x213 topic=t6 source=s26 tag0=w18 tag1=w78 tag2=w651 tag3=w25 |Metrics age:9.9 length:0.211 ctr:0.0546
|Article id=a110x1216 topic=t9 source=s2 tag0=w2596 tag1=w242 tag2=w338 tag3=w250 |Metrics age:35.3 length:0.696 ctr:0.0313
0:-1:0.525 |Article id=a110x1524 topic=t7 source=s3 tag0=w172 tag1=w4 tag2=w435 tag3=w305 |Metrics age:45.5 length:0.337 ctr:0.1008
|Article id=a110x829 topic=t8 source=s0 tag0=w46 tag1=w8 tag2=w2569 tag3=w40 |Metrics age:3.3 length:0.381 ctr:0.0092
|Article id=a110x22 topic=t11 source=s25 tag0=w466 tag1=w32 tag2=w2505 tag3=w1247 |Metrics age:44.5 length:0.523 ctr:0.0498
|Article id=a110x771 topic=t11 source=s41 tag0=w130 tag1=w354 tag2=w46 tag3=w1758 |Metrics age:30.7 length:0.934 ctr:0.0231
|Article id=a110x1997 topic=t0 source=s0 tag0=w665 tag1=w1657 tag2=w54 tag3=w1900 |Metrics age:10.9 length:0.453 ctr:0.1003

shared |User segment=g6 country=c1 id=u110x187 read0=w1471 read1=w0 read2=w154 read3=w49 read4=w2 read5=w334 read6=w5 e0:-0.4373 e1:-0.7394 e2:0.6348 e3:-1.4989 |Visit device=d2 hour=h14 weekday=w4 referrer=r4
|Article id=a110x555 topic=t8 source=s58 tag0=w0 tag1=w147 tag2=w5 tag3=w68 |Metrics age:6.3 length:0.219 ctr:0.0707
0:0:0.525 |Article id=a110x265 topic=t6 source=s11 tag0=w482 tag1=w87 tag2=w59 tag3=w1 |Metrics age:21.2 length:0.779 ctr:0.1008
|Article id=a110x1769 topic=t5 source=s22 tag0=w70 tag1=w13 tag2=w932 tag3=w21 |Metrics age:22.4 length:0.436 ctr:0.0701
|Article id=a110x1684 topic=t10 source=s30 tag0=w23 tag1=w1336 tag2=w86 tag3=w93 |Metrics age:13 length:0.723 ctr:0.0107
|Article id=a110x773 topic=t11 source=s47 tag0=w461 tag1=w3 tag2=w343 tag3=w1 |Metrics age:20.7 length:0.496 ctr:0.0257
|Article id=a110x944 topic=t2 source=s0 tag0=w26 tag1=w45 tag2=w22 tag3=w15 |Metrics age:8.7 length:0.244 ctr:0.0802
|Article id=a110x958 topic=t11 source=s23 tag0=w3 tag1=w3 tag2=w34 tag3=w0 |Metrics age:39.1 length:0.755 ctr:0.0923
|Article id=a110x547 topic=t0 source=s0 tag0=w214 tag1=w252 tag2=w1 tag3=w7 |Metrics age:11.6 length:0.186 ctr:0.0984
|Article id=a110x715 topic=t8 source=s58 tag0=w185 tag1=w475 tag2=w21 tag3=w4 |Metrics age:46.8 length:0.908 ctr:0.0366
|Article id=a110x33 topic=t2 source=s16 tag0=w117 tag1=w6 tag2=w310 tag3=w0 |Metrics age:3.8 length:0.957 ctr:0.0825
|Article id=a110x400 topic=t9 source=s4 tag0=w103 tag1=w71 tag2=w24 tag3=w618 |Metrics age:4.1 length:0.439 ctr:0.057
|Article id=a110x770 topic=t7 source=s3 tag0=w0 tag1=w3 tag2=w523 tag3=w2686 |Metrics age:3.8 length:0.803 ctr:0.0386
|Article id=a110x1290 topic=t8 source=s0 tag0=w5 tag1=w0 tag2=w2 tag3=w28 |Metrics age:5.6 length:0.221 ctr:0.0343
|Article id=a110x1294 topic=t4 source=s19 tag0=w662 tag1=w63 tag2=w0 tag3=w79 |Metrics age:17.2 length:0.197 ctr:0.0493
|Article id=a110x126 topic=t11 source=s0 tag0=w5 tag1=w54 tag2=w5 tag3=w51 |Metrics age:28.2 length:1.005 ctr:0.0509
|Article id=a110x225 topic=t0 source=s38 tag0=w1004 tag1=w27 tag2=w34 tag3=w361 |Metrics age:40.3 length:0.953 ctr:0.0995
|Article id=a110x183 topic=t0 source=s0 tag0=w24 tag1=w6 tag2=w617 tag3=w14 |Metrics age:2.6 length:0.191 ctr:0.0769
|Article id=a110x534 topic=t10 source=s20 tag0=w39 tag1=w34 tag2=w1 tag3=w21 |Metrics age:16.2 length:0.291 ctr:0.0881
|Article id=a110x482 topic=t8 source=s18 tag0=w706 tag1=w244 tag2=w21 tag3=w3 |Metrics age:13.4 length:1.007 ctr:0.0678
|Article id=a110x1164 topic=t5 source=s10 tag0=w16 tag1=w218 tag2=w1276 tag3=w486 |Metrics age:20.3 length:0.672 ctr:0.0457

shared |User segment=g6 country=c2 id=u110x622 read0=w1 read1=w595 read2=w364 read3=w7 read4=w562 read5=w121 read6=w86 e0:-0.2736 e1:-0.6538 e2:0.8937 e3:-2.9298 |Visit device=d1 hour=h5 weekday=w4 referrer=r11
|Article id=a110x1619 topic=t3 source=s16 tag0=w444 tag1=w33 tag2=w22 tag3=w0 |Metrics age:39.7 length:0.665 ctr:0.0187
|Article id=a110x21 topic=t9 source=s25 tag0=w17 tag1=w0 tag2=w54 tag3=w288 |Metrics age:35.6 length:0.174 ctr:0.0355
|Article id=a110x115 topic=t11 source=s2 tag0=w55 tag1=w0 tag2=w457 tag3=w1210 |Metrics age:29.7 length:0.833 ctr:0.0597
|Article id=a110x149 topic=t10 source=s3 tag0=w5 tag1=w656 tag2=w97 tag3=w34 |Metrics age:6.8 length:0.705 ctr:0.0661
|Article id=a110x771 topic=t11 source=s41 tag0=w130 tag1=w354 tag2=w46 tag3=w1758 |Metrics age:30.7 length:0.934 ctr:0.0231
|Article id=a110x754 topic=t8 source=s5 tag0=w2248 tag1=w544 tag2=w135 tag3=w2 |Metrics age:36.2 length:0.781 ctr:0.0699
|Article id=a110x467 topic=t10 source=s1 tag0=w9 tag1=w8 tag2=w1226 tag3=w26 |Metrics age:47.6 length:0.473 ctr:0.0296
0:0:0.525 |Article id=a110x38 topic=t10 source=s1 tag0=w3 tag1=w30 tag2=w101 tag3=w270 |Metrics age:3.6 length:0.444 ctr:0.0987
|Article id=a110x260 topic=t5 source=s1 tag0=w25 tag1=w92 tag2=w10 tag3=w110 |Metrics age:2.3 length:0.883 ctr:0.0055
|Article id=a110x1405 topic=t10 source=s16 tag0=w16 tag1=w1069 tag2=w7 tag3=w0 |Metrics age:28.6 length:0.543 ctr:0.0405
|Article id=a110x160 topic=t5 source=s0 tag0=w257 tag1=w24 tag2=w0 tag3=w3 |Metrics age:15.4 length:0.915 ctr:0.0247
|Article id=a110x376 topic=t6 source=s5 tag0=w33 tag1=w35 tag2=w522 tag3=w750 |Metrics age:46.9 length:0.528 ctr:0.0511
|Article id=a110x1731 topic=t3 source=s3 tag0=w93 tag1=w1 tag2=w8 tag3=w34 |Metrics age:16.5 length:0.779 ctr:0.0246
|Article id=a110x613 topic=t7 source=s4 tag0=w549 tag1=w108 tag2=w3 tag3=w10 |Metrics age:20.1 length:0.509 ctr:0.0123
|Article id=a110x995 topic=t5 source=s16 tag0=w20 tag1=w12 tag2=w1 tag3=w105 |Metrics age:13.9 length:0.907 ctr:0.0813
|Article id=a110x1179 topic=t8 source=s0 tag0=w17 tag1=w118 tag2=w11 tag3=w25 |Metrics age:42.4 length:0.332 ctr:0.0283
|Article id=a110x1678 topic=t6 source=s7 tag0=w5 tag1=w11 tag2=w2818 tag3=w10 |Metrics age:47 length:0.038 ctr:0.0416
|Article id=a110x1002 topic=t4 source=s2 tag0=w18 tag1=w16 tag2=w9 tag3=w1 |Metrics age:27.7 length:0.629 ctr:0.0185
|Article id=a110x1641 topic=t0 source=s9 tag0=w553 tag1=w1252 tag2=w92 tag3=w1129 |Metrics age:23.6 length:0.628 ctr:0.0658
|Article id=a110x392 topic=t6 source=s1 tag0=w2 tag1=w1778 tag2=w1353 tag3=w128 |Metrics age:25.1 length:0.106 ctr:0.0708

shared |User segment=g3 country=c60 id=u110x10 read0=w37 read1=w0 read2=w1385 read3=w0 read4=w1354 read5=w392 read6=w119 e0:0.3364 e1:0.207 e2:0.8212 e3:0.0178 |Visit device=d0 hour=h19 weekday=w6 referrer=r3
|Article id=a110x1733 topic=t5 source=s4 tag0=w135 tag1=w1120 tag2=w6 tag3=w333 |Metrics age:9.6 length:0.046 ctr:0.0883
|Article id=a110x897 topic=t5 source=s6 tag0=w0 tag1=w84 tag2=w0 tag3=w2242 |Metrics age:16.8 length:0.367 ctr:0.0967
|Article id=a110x569 topic=t4 source=s10 tag0=w0 tag1=w27 tag2=w4 tag3=w119 |Metrics age:10.7 length:0.728 ctr:0.0759
|Article id=a110x1036 topic=t4 source=s26 tag0=w4 tag1=w884 tag2=w134 tag3=w195 |Metrics age:40.9 length:0.734 ctr:0.0928
|Article id=a110x671 topic=t3 source=s1 tag0=w0 tag1=w1 tag2=w87 tag3=w146 |Metrics age:12.2 length:0.788 ctr:0.0831
|Article id=a110x186 topic=t9 source=s23 tag0=w2 tag1=w4 tag2=w548 tag3=w2 |Metrics age:34.3 length:0.612 ctr:0.0093
|Article id=a110x213 topic=t6 source=s26 tag0=w18 tag1=w78 tag2=w651 tag3=w25 |Metrics age:9.9 length:0.211 ctr:0.0546
|Article id=a110x1150 topic=t1 source=s25 tag0=w1544 tag1=w0 tag2=w516 tag3=w268 |Metrics age:41.6 length:0.886 ctr:0.0218
|Article id=a110x1797 topic=t1 source=s9 tag0=w50 tag1=w24 tag2=w1138 tag3=w1 |Metrics age:33.8 length:0.874 ctr:0.0524
|Article id=a110x204 topic=t6 source=s0 tag0=w17 tag1=w618 tag2=w396 tag3=w41 |Metrics age:33.7 length:0.059 ctr:0.0251
|Article id=a110x620 topic=t11 source=s6 tag0=w2127 tag1=w0 tag2=w0 tag3=w925 |Metrics age:41.2 length:0.636 ctr:0.0628
0:0:0.525 |Article id=a110x955 topic=t11 source=s0 tag0=w1 tag1=w152 tag2=w2619 tag3=w1232 |Metrics age:5 length:0.332 ctr:0.1005
|Article id=a110x1921 topic=t0 source=s2 tag0=w4 tag1=w1 tag2=w183 tag3=w141 |Metrics age:15.8 length:0.853 ctr:0.0465
|Article id=a110x582 topic=t9 source=s2 tag0=w190 tag1=w134 tag2=w358 tag3=w721 |Metrics age:0.3 length:0.927 ctr:0.0856
|Article id=a110x1087 topic=t6 source=s28 tag0=w34 tag1=w209 tag2=w120 tag3=w9 |Metrics age:8 length:0.66 ctr:0.0264
|Article id=a110x1104 topic=t4 source=s26 tag0=w38 tag1=w29 tag2=w373 tag3=w383 |Metrics age:22.7 length:0.227 ctr:0.0636
|Article id=a110x865 topic=t2 source=s40 tag0=w11 tag1=w34 tag2=w264 tag3=w2 |Metrics age:34 length:0.66 ctr:0.0906
|Article id=a110x395 topic=t6 source=s8 tag0=w1409 tag1=w0 tag2=w907 tag3=w10 |Metrics age:14.3 length:0.501 ctr:0.0463
|Article id=a110x205 topic=t9 source=s14 tag0=w1767 tag1=w606 tag2=w15 tag3=w67 |Metrics age:42.4 length:0.944 ctr:0.0304
|Article id=a110x1731 topic=t3 source=s3 tag0=w93 tag1=w1 tag2=w8 tag3=w34 |Metrics age:16.5 length:0.779 ctr:0.0246

shared |User segment=g1 country=c42 id=u110x4013 read0=w1 read1=w56 read2=w690 read3=w0 read4=w200 read5=w139 read6=w12 e0:0.0552 e1:-1.4394 e2:1.2405 e3:0.2286 |Visit device=d2 hour=h12 weekday=w4 referrer=r0
|Article id=a110x870 topic=t0 source=s49 tag0=w74 tag1=w0 tag2=w2 tag3=w14 |Metrics age:11.5 length:0.374 ctr:0.0798
0:0:0.525 |Article id=a110x673 topic=t3 source=s7 tag0=w68 tag1=w317 tag2=w11 tag3=w22 |Metrics age:32.3 length:0.452 ctr:0.1002
|Article id=a110x37 topic=t2 source=s6 tag0=w332 tag1=w48 tag2=w22 tag3=w193 |Metrics age:1.5 length:0.019 ctr:0.0076
|Article id=a110x827 topic=t2 source=s1 tag0=w20 tag1=w15 tag2=w1 tag3=w2549 |Metrics age:30.6 length:0.514 ctr:0.0995
|Article id=a110x1135 topic=t9 source=s44 tag0=w331 tag1=w5 tag2=w1 tag3=w6 |Metrics age:22.4 length:0.785 ctr:0.0242
|Article id=a110x797 topic=t1 source=s1 tag0=w4 tag1=w3 tag2=w14 tag3=w0 |Metrics age:19.9 length:0.493 ctr:0.0795
|Article id=a110x1495 topic=t1 source=s24 tag0=w15 tag1=w3 tag2=w2703 tag3=w1725 |Metrics age:14.3 length:0.773 ctr:0.0499
|Article id=a110x911 topic=t10 source=s14 tag0=w208 tag1=w2277 tag2=w1180 tag3=w7 |Metrics age:25.7 length:0.42 ctr:0.0019
|Article id=a110x1329 topic=t8 source=s0 tag0=w51 tag1=w224 tag2=w308 tag3=w0 |Metrics age:8.9 length:0.665 ctr:0.0723
|Article id=a110x761 topic=t4 source=s51 tag0=w32 tag1=w78 tag2=w1183 tag3=w3 |Metrics age:32.6 length:0.835 ctr:0.052
|Article id=a110x944 topic=t2 source=s0 tag0=w26 tag1=w45 tag2=w22 tag3=w15 |Metrics age:8.7 length:0.244 ctr:0.0802
|Article id=a110x109 topic=t7 source=s1 tag0=w0 tag1=w5 tag2=w0 tag3=w125 |Metrics age:16.6 length:0.848 ctr:0.0901
|Article id=a110x519 topic=t4 source=s16 tag0=w17 tag1=w5 tag2=w222 tag3=w29 |Metrics age:36.9 length:0.391 ctr:0.093
|Article id=a110x1021 topic=t6 source=s0 tag0=w127 tag1=w796 tag2=w9 tag3=w1377 |Metrics age:1.6 length:0.415 ctr:0.0933
|Article id=a110x1536 topic=t1 source=s2 tag0=w0 tag1=w216 tag2=w14 tag3=w0 |Metrics age:33.4 length:0.623 ctr:0.0835
|Article id=a110x7 topic=t8 source=s12 tag0=w1932 tag1=w987 tag2=w36 tag3=w2 |Metrics age:22.1 length:0.198 ctr:0.0979
|Article id=a110x1875 topic=t11 source=s2 tag0=w546 tag1=w0 tag2=w2 tag3=w135 |Metrics age:26.5 length:0.229 ctr:0.0672
|Article id=a110x556 topic=t1 source=s13 tag0=w10 tag1=w3 tag2=w39 tag3=w499 |Metrics age:15.7 length:0.846 ctr:0.0495
|Article id=a110x479 topic=t8 source=s28 tag0=w766 tag1=w5 tag2=w23 tag3=w2 |Metrics age:28.4 length:0.41 ctr:0.0655
|Article id=a110x171 topic=t9 source=s29 tag0=w178 tag1=w8 tag2=w1 tag3=w336 |Metrics age:17.5 length:0.977 ctr:0.0851

shared |User segment=g4 country=c46 id=u110x26695 read0=w1 read1=w2550 read2=w63 read3=w1 read4=w1567 read5=w506 read6=w46 e0:-0.3711 e1:0.0504 e2:0.385 e3:0.1762 |Visit device=d1 hour=h0 weekday=w0 referrer=r5
|Article id=a110x905 topic=t10 source=s3 tag0=w5 tag1=w36 tag2=w369 tag3=w189 |Metrics age:14.3 length:0.738 ctr:0.0659
|Article id=a110x871 topic=t0 source=s0 tag0=w0 tag1=w5 tag2=w247 tag3=w142 |Metrics age:31.8 length:0.22 ctr:0.0304
|Article id=a110x197 topic=t0 source=s1 tag0=w2 tag1=w3 tag2=w9 tag3=w2196 |Metrics age:34.4 length:0.078 ctr:0.0781
0:0:0.025 |Article id=a110x1126 topic=t4 source=s32 tag0=w1 tag1=w1463 tag2=w69 tag3=w4 |Metrics age:12.8 length:0.504 ctr:0.0758
|Article id=a110x386 topic=t9 source=s0 tag0=w395 tag1=w4 tag2=w26 tag3=w6 |Metrics age:14.4 length:0.508 ctr:0.0223
|Article id=a110x569 topic=t4 source=s10 tag0=w0 tag1=w27 tag2=w4 tag3=w119 |Metrics age:10.7 length:0.728 ctr:0.0759
|Article id=a110x1097 topic=t1 source=s13 tag0=w203 tag1=w1 tag2=w0 tag3=w38 |Metrics age:19.3 length:0.987 ctr:0.031
|Article id=a110x1292 topic=t11 source=s3 tag0=w0 tag1=w44 tag2=w274 tag3=w378 |Metrics age:44.3 length:0.882 ctr:0.0204
|Article id=a110x1846 topic=t7 source=s0 tag0=w402 tag1=w1663 tag2=w2 tag3=w604 |Metrics age:34.8 length:0.841 ctr:0.0101
|Article id=a110x552 topic=t4 source=s0 tag0=w0 tag1=w60 tag2=w2 tag3=w1857 |Metrics age:36.1 length:0.872 ctr:0.0978
|Article id=a110x683 topic=t9 source=s14 tag0=w1307 tag1=w12 tag2=w2 tag3=w2 |Metrics age:39.6 length:0.162 ctr:0.0261
|Article id=a110x302 topic=t0 source=s3 tag0=w12 tag1=w2 tag2=w237 tag3=w1364 |Metrics age:41.2 length:0.405 ctr:0.0238
|Article id=a110x911 topic=t10 source=s14 tag0=w208 tag1=w2277 tag2=w1180 tag3=w7 |Metrics age:25.7 length:0.42 ctr:0.0019
|Article id=a110x597 topic=t8 source=s2 tag0=w1 tag1=w2 tag2=w9 tag3=w1 |Metrics age:7.9 length:0.065 ctr:0.0026
|Article id=a110x392 topic=t6 source=s1 tag0=w2 tag1=w1778 tag2=w1353 tag3=w128 |Metrics age:25.1 length:0.106 ctr:0.0708
|Article id=a110x434 topic=t10 source=s28 tag0=w4 tag1=w6 tag2=w7 tag3=w800 |Metrics age:12.7 length:0.55 ctr:0.0679
|Article id=a110x740 topic=t3 source=s28 tag0=w1 tag1=w0 tag2=w636 tag3=w1 |Metrics age:44.3 length:0.838 ctr:0.1007
|Article id=a110x92 topic=t8 source=s28 tag0=w396 tag1=w88 tag2=w1740 tag3=w251 |Metrics age:25.9 length:0.786 ctr:0.0819
|Article id=a110x962 topic=t4 source=s0 tag0=w3 tag1=w1 tag2=w4 tag3=w485 |Metrics age:13.4 length:0.554 ctr:0.0794
|Article id=a110x968 topic=t4 source=s18 tag0=w17 tag1=w5 tag2=w23 tag3=w1152 |Metrics age:10.7 length:0.928 ctr:0.0015

shared |User segment=g1 country=c10 id=u110x8 read0=w3 read1=w329 read2=w338 read3=w168 read4=w118 read5=w1071 read6=w2 e0:-0.8832 e1:0.2597 e2:-0.3527 e3:1.7799 |Visit device=d0 hour=h1 weekday=w2 referrer=r9
|Article id=a110x1574 topic=t3 source=s33 tag0=w629 tag1=w163 tag2=w646 tag3=w2 |Metrics age:0.9 length:0.625 ctr:0.0648
|Article id=a110x736 topic=t9 source=s24 tag0=w56 tag1=w20 tag2=w9 tag3=w514 |Metrics age:12.1 length:0.77 ctr:0.0499
0:0:0.025 |Article id=a110x1639 topic=t5 source=s30 tag0=w104 tag1=w1143 tag2=w731 tag3=w306 |Metrics age:47.8 length:0.822 ctr:0.0355
|Article id=a110x692 topic=t7 source=s0 tag0=w2517 tag1=w111 tag2=w3 tag3=w1 |Metrics age:12.4 length:0.687 ctr:0.042
|Article id=a110x846 topic=t5 source=s1 tag0=w768 tag1=w2301 tag2=w152 tag3=w6 |Metrics age:2.4 length:0.869 ctr:0.0658
|Article id=a110x1677 topic=t5 source=s17 tag0=w256 tag1=w1 tag2=w1 tag3=w1615 |Metrics age:47.6 length:0.268 ctr:0.0048
|Article id=a110x1048 topic=t7 source=s17 tag0=w1420 tag1=w6 tag2=w769 tag3=w198 |Metrics age:28.6 length:0.628 ctr:0.0926
|Article id=a110x871 topic=t0 source=s0 tag0=w0 tag1=w5 tag2=w247 tag3=w142 |Metrics age:31.8 length:0.22 ctr:0.0304
|Article id=a110x513 topic=t7 source=s0 tag0=w571 tag1=w3 tag2=w2970 tag3=w0 |Metrics age:23.3 length:0.307 ctr:0.0118
|Article id=a110x1101 topic=t3 source=s0 tag0=w0 tag1=w226 tag2=w30 tag3=w1038 |Metrics age:21.9 length:0.978 ctr:0.0123
|Article id=a110x977 topic=t5 source=s55 tag0=w27 tag1=w0 tag2=w7 tag3=w453 |Metrics age:11.3 length:0.962 ctr:0.0445
|Article id=a110x1057 topic=t11 source=s3 tag0=w1118 tag1=w10 tag2=w8 tag3=w83 |Metrics age:33.9 length:0.712 ctr:0.0809
|Article id=a110x91 topic=t10 source=s32 tag0=w239 tag1=w75 tag2=w149 tag3=w87 |Metrics age:46.6 length:0.907 ctr:0.1002
|Article id=a110x1013 topic=t5 source=s16 tag0=w252 tag1=w9 tag2=w402 tag3=w41 |Metrics age:26.5 length:0.377 ctr:0.0483
|Article id=a110x171 topic=t9 source=s29 tag0=w178 tag1=w8 tag2=w1 tag3=w336 |Metrics age:17.5 length:0.977 ctr:0.0851
|Article id=a110x1912 topic=t0 source=s4 tag0=w2669 tag1=w103 tag2=w46 tag3=w768 |Metrics age:11.7 length:0.288 ctr:0.0588
|Article id=a110x1780 topic=t0 source=s25 tag0=w0 tag1=w2660 tag2=w12 tag3=w14 |Metrics age:4.4 length:0.801 ctr:0.0829
|Article id=a110x992 topic=t3 source=s2 tag0=w126 tag1=w509 tag2=w0 tag3=w9 |Metrics age:1.4 length:0.171 ctr:0.0046
|Article id=a110x207 topic=t2 source=s0 tag0=w0 tag1=w2 tag2=w87 tag3=w1 |Metrics age:20.2 length:0.036 ctr:0.0817
|Article id=a110x436 topic=t11 source=s0 tag0=w2 tag1=w1618 tag2=w367 tag3=w1 |Metrics age:37.8 length:1.003 ctr:0.0235

shared |User segment=g3 country=c2 id=u110x126 read0=w12 read1=w50 read2=w880 read3=w129 read4=w1 read5=w2349 read6=w2913 e0:-1.12 e1:0.9256 e2:1.5246 e3:-0.0683 |Visit device=d1 hour=h7 weekday=w4 referrer=r1
|Article id=a110x1847 topic=t7 source=s14 tag0=w143 tag1=w1128 tag2=w0 tag3=w2 |Metrics age:46.7 length:0.591 ctr:0.0034
|Article id=a110x666 topic=t2 source=s8 tag0=w52 tag1=w5 tag2=w0 tag3=w0 |Metrics age:35 length:0.456 ctr:0.0183
|Article id=a110x266 topic=t0 source=s2 tag0=w228 tag1=w121 tag2=w5 tag3=w1667 |Metrics age:30.9 length:0.028 ctr:0.0382
|Article id=a110x297 topic=t7 source=s12 tag0=w656 tag1=w183 tag2=w2 tag3=w481 |Metrics age:28.3 length:0.365 ctr:0.0034
|Article id=a110x1020 topic=t9 source=s19 tag0=w320 tag1=w15 tag2=w63 tag3=w50 |Metrics age:9.6 length:0.949 ctr:0.0094
|Article id=a110x357 topic=t7 source=s9 tag0=w1044 tag1=w9 tag2=w24 tag3=w711 |Metrics age:0.9 length:0.028 ctr:0.0436
|Article id=a110x1854 topic=t6 source=s2 tag0=w366 tag1=w170 tag2=w2 tag3=w1667 |Metrics age:5.7 length:0.27 ctr:0.0712
|Article id=a110x655 topic=t3 source=s4 tag0=w29 tag1=w3 tag2=w119 tag3=w0 |Metrics age:41.9 length:0.53 ctr:0.0846
|Article id=a110x324 topic=t3 source=s21 tag0=w48 tag1=w2 tag2=w0 tag3=w73 |Metrics age:46.2 length:0.583 ctr:0.0039
|Article id=a110x1515 topic=t9 source=s1 tag0=w1556 tag1=w0 tag2=w7 tag3=w596 |Metrics age:31.7 length:0.501 ctr:0.0844
0:0:0.025 |Article id=a110x378 topic=t10 source=s8 tag0=w0 tag1=w649 tag2=w2170 tag3=w725 |Metrics age:7.5 length:0.726 ctr:0.0251
|Article id=a110x888 topic=t6 source=s1 tag0=w614 tag1=w1227 tag2=w298 tag3=w69 |Metrics age:30.1 length:0.661 ctr:0.0219
|Article id=a110x1895 topic=t7 source=s4 tag0=w35 tag1=w175 tag2=w1357 tag3=w7 |Metrics age:30.1 length:0.857 ctr:0.0244
|Article id=a110x867 topic=t4 source=s4 tag0=w1215 tag1=w716 tag2=w0 tag3=w20 |Metrics age:3.1 length:0.083 ctr:0.0054
|Article id=a110x1943 topic=t5 source=s0 tag0=w0 tag1=w29 tag2=w1731 tag3=w8 |Metrics age:15.4 length:0.708 ctr:0.035
|Article id=a110x1556 topic=t4 source=s0 tag0=w5 tag1=w5 tag2=w467 tag3=w1465 |Metrics age:18.1 length:0.021 ctr:0.0524
|Article id=a110x1686 topic=t2 source=s14 tag0=w206 tag1=w1342 tag2=w1853 tag3=w105 |Metrics age:34.2 length:0.3 ctr:0.0701
|Article id=a110x1788 topic=t6 source=s0 tag0=w595 tag1=w10 tag2=w1 tag3=w3 |Metrics age:38.2 length:0.561 ctr:0.0479
|Article id=a110x529 topic=t3 source=s21 tag0=w399 tag1=w1 tag2=w146 tag3=w7 |Metrics age:3.3 length:0.118 ctr:0.0293
|Article id=a110x1275 topic=t8 source=s13 tag0=w3 tag1=w242 tag2=w67 tag3=w275 |Metrics age:22.2 length:0.948 ctr:0.1005

shared |User segment=g4 country=c5 id=u110x26733 read0=w0 read1=w25 read2=w11 read3=w7 read4=w9 read5=w0 read6=w8 e0:-0.6499 e1:-0.15 e2:1.8913 e3:0.0679 |Visit device=d0 hour=h19 weekday=w6 referrer=r0
0:-1:0.025 |Article id=a110x1566 topic=t2 source=s22 tag0=w1743 tag1=w2859 tag2=w2 tag3=w14 |Metrics age:13.4 length:0.625 ctr:0.075
|Article id=a110x1052 topic=t11 source=s4 tag0=w23 tag1=w1124 tag2=w8 tag3=w2488 |Metrics age:42.3 length:0.771 ctr:0.0203
|Article id=a110x835 topic=t9 source=s10 tag0=w53 tag1=w34 tag2=w511 tag3=w0 |Metrics age:7.1 length:0.779 ctr:0.0386
|Article id=a110x1554 topic=t1 source=s26 tag0=w35 tag1=w4 tag2=w5 tag3=w1 |Metrics age:1.5 length:0.484 ctr:0.0528
|Article id=a110x1932 topic=t5 source=s22 tag0=w1157 tag1=w1299 tag2=w27 tag3=w0 |Metrics age:17.9 length:0.409 ctr:0.0121
|Article id=a110x1443 topic=t5 source=s57 tag0=w631 tag1=w59 tag2=w23 tag3=w6 |Metrics age:45.4 length:0.274 ctr:0.0381
|Article id=a110x32 topic=t10 source=s1 tag0=w8 tag1=w2 tag2=w107 tag3=w6 |Metrics age:0.2 length:0.608 ctr:0.0111
|Article id=a110x707 topic=t3 source=s3 tag0=w0 tag1=w2 tag2=w1806 tag3=w183 |Metrics age:28.5 length:0.3 ctr:0.0879
|Article id=a110x796 topic=t7 source=s13 tag0=w0 tag1=w294 tag2=w8 tag3=w69 |Metrics age:14.6 length:0.053 ctr:0.0762
|Article id=a110x91 topic=t10 source=s32 tag0=w239 tag1=w75 tag2=w149 tag3=w87 |Metrics age:46.6 length:0.907 ctr:0.1002
|Article id=a110x1433 topic=t6 source=s45 tag0=w1 tag1=w2903 tag2=w2021 tag3=w1 |Metrics age:29.8 length:0.156 ctr:0.0155
|Article id=a110x224 topic=t2 source=s13 tag0=w1 tag1=w549 tag2=w4 tag3=w14 |Metrics age:39 length:0.765 ctr:0.0151
|Article id=a110x227 topic=t5 source=s19 tag0=w61 tag1=w4 tag2=w346 tag3=w0 |Metrics age:45 length:0.712 ctr:0.0205
|Article id=a110x741 topic=t2 source=s38 tag0=w2 tag1=w1936 tag2=w0 tag3=w10 |Metrics age:30.5 length:0.735 ctr:0.087
|Article id=a110x1158 topic=t11 source=s5 tag0=w0 tag1=w15 tag2=w3 tag3=w31 |Metrics age:44 length:0.233 ctr:0.0153
|Article id=a110x426 topic=t3 source=s51 tag0=w3 tag1=w448 tag2=w406 tag3=w1883 |Metrics age:41.3 length:0.531 ctr:0.0627
|Article id=a110x390 topic=t4 source=s51 tag0=w0 tag1=w18 tag2=w3 tag3=w600 |Metrics age:21.9 length:0.463 ctr:0.1008
|Article id=a110x840 topic=t2 source=s0 tag0=w98 tag1=w725 tag2=w2 tag3=w113 |Metrics age:44.3 length:0.732 ctr:0.0034
|Article id=a110x1507 topic=t11 source=s0 tag0=w232 tag1=w1429 tag2=w0 tag3=w1 |Metrics age:22.6 length:0.767 ctr:0.0087
|Article id=a110x1679 topic=t4 source=s32 tag0=w0 tag1=w103 tag2=w3 tag3=w0 |Metrics age:48 length:0.501 ctr:0.0193

shared |User segment=g2 country=c53 id=u110x3 read0=w0 read1=w0 read2=w115 read3=w0 read4=w6 read5=w1083 read6=w386 e0:-0.5473 e1:0.2711 e2:1.271 e3:0.6654 |Visit device=d0 hour=h14 weekday=w5 referrer=r8
|Article id=a110x1934 topic=t10 source=s13 tag0=w0 tag1=w357 tag2=w8 tag3=w200 |Metrics age:34.1 length:0.613 ctr:0.0117
|Article id=a110x862 topic=t2 source=s0 tag0=w1438 tag1=w234 tag2=w2491 tag3=w263 |Metrics age:6.8 length:0.223 ctr:0.0484
|Article id=a110x1787 topic=t4 source=s4 tag0=w745 tag1=w4 tag2=w2494 tag3=w24 |Metrics age:39.9 length:0.913 ctr:0.0137
|Article id=a110x508 topic=t8 source=s0 tag0=w780 tag1=w353 tag2=w105 tag3=w1466 |Metrics age:13.7 length:0.463 ctr:0.0664
|Article id=a110x471 topic=t2 source=s5 tag0=w1307 tag1=w2 tag2=w1787 tag3=w1 |Metrics age:38.5 length:0.19 ctr:0.0398
|Article id=a110x1788 topic=t6 source=s0 tag0=w595 tag1=w10 tag2=w1 tag3=w3 |Metrics age:38.2 length:0.561 ctr:0.0479
|Article id=a110x957 topic=t5 source=s11 tag0=w8 tag1=w568 tag2=w4 tag3=w161 |Metrics age:24.5 length:0.706 ctr:0.055
|Article id=a110x1318 topic=t9 source=s4 tag0=w103 tag1=w152 tag2=w24 tag3=w46 |Metrics age:42.6 length:0.632 ctr:0.0521
|Article id=a110x299 topic=t8 source=s6 tag0=w73 tag1=w6 tag2=w12 tag3=w6 |Metrics age:5.1 length:0.833 ctr:0.0885
|Article id=a110x837 topic=t11 source=s55 tag0=w55 tag1=w660 tag2=w8 tag3=w98 |Metrics age:27.2 length:0.78 ctr:0.0796
|Article id=a110x1633 topic=t2 source=s5 tag0=w0 tag1=w2 tag2=w17 tag3=w186 |Metrics age:18.7 length:0.052 ctr:0.0548
|Article id=a110x1246 topic=t9 source=s30 tag0=w1931 tag1=w87 tag2=w2845 tag3=w1 |Metrics age:28.8 length:1.007 ctr:0.075
|Article id=a110x1567 topic=t1 source=s21 tag0=w0 tag1=w0 tag2=w13 tag3=w96 |Metrics age:4.2 length:0.903 ctr:0.0632
|Article id=a110x352 topic=t1 source=s14 tag0=w246 tag1=w2606 tag2=w0 tag3=w101 |Metrics age:2.1 length:0.9 ctr:0.0357
|Article id=a110x128 topic=t2 source=s23 tag0=w2 tag1=w7 tag2=w3 tag3=w150 |Metrics age:33.4 length:0.621 ctr:0.0063
|Article id=a110x1130 topic=t3 source=s20 tag0=w1 tag1=w45 tag2=w3 tag3=w9 |Metrics age:27.1 length:0.982 ctr:0.039
|Article id=a110x1980 topic=t2 source=s42 tag0=w0 tag1=w118 tag2=w1716 tag3=w2342 |Metrics age:42.9 length:0.318 ctr:0.0696
|Article id=a110x703 topic=t1 source=s10 tag0=w12 tag1=w29 tag2=w413 tag3=w33 |Metrics age:35.9 length:0.304 ctr:0.0728
0:0:0.025 |Article id=a110x806 topic=t11 source=s15 tag0=w3 tag1=w33 tag2=w96 tag3=w24 |Metrics age:29.6 length:0.336 ctr:0.0221
|Article id=a110x933 topic=t7 source=s51 tag0=w4 tag1=w0 tag2=w814 tag3=w33 |Metrics age:18.8 length:0.71 ctr:0.0526

shared |User segment=g1 country=c56 id=u110x12 read0=w358 read1=w3 read2=w127 read3=w0 read4=w423 read5=w1 read6=w12 e0:-0.2518 e1:-1.4144 e2:0.4897 e3:-0.3236 |Visit device=d2 hour=h7 weekday=w2 referrer=r14
|Article id=a110x1149 topic=t4 source=s0 tag0=w1991 tag1=w981 tag2=w8 tag3=w3 |Metrics age:6.5 length:0.618 ctr:0.0493
|Article id=a110x16 topic=t1 source=s5 tag0=w34 tag1=w193 tag2=w4 tag3=w442 |Metrics age:46.4 length:0.018 ctr:0.0086
|Article id=a110x1841 topic=t2 source=s2 tag0=w5 tag1=w2244 tag2=w432 tag3=w584 |Metrics age:8.2 length:0.477 ctr:0.0194
|Article id=a110x107 topic=t0 source=s3 tag0=w0 tag1=w599 tag2=w29 tag3=w29 |Metrics age:20.1 length:0.644 ctr:0.043
|Article id=a110x1884 topic=t9 source=s39 tag0=w533 tag1=w8 tag2=w1088 tag3=w2627 |Metrics age:25.6 length:0.673 ctr:0.056
|Article id=a110x1355 topic=t2 source=s31 tag0=w14 tag1=w1296 tag2=w0 tag3=w78 |Metrics age:47.7 length:0.666 ctr:0.0437
|Article id=a110x1111 topic=t1 source=s20 tag0=w0 tag1=w35 tag2=w295 tag3=w1082 |Metrics age:14.2 length:0.908 ctr:0.0488
|Article id=a110x644 topic=t1 source=s5 tag0=w2548 tag1=w1 tag2=w589 tag3=w941 |Metrics age:46.4 length:0.6 ctr:0.0206
|Article id=a110x1155 topic=t0 source=s14 tag0=w197 tag1=w51 tag2=w25 tag3=w52 |Metrics age:23.5 length:0.264 ctr:0.0577
|Article id=a110x732 topic=t4 source=s0 tag0=w23 tag1=w35 tag2=w39 tag3=w2 |Metrics age:14 length:0.179 ctr:0.0238
|Article id=a110x468 topic=t3 source=s2 tag0=w920 tag1=w51 tag2=w4 tag3=w1452 |Metrics age:9.5 length:0.913 ctr:0.0898
|Article id=a110x122 topic=t8 source=s10 tag0=w1316 tag1=w15 tag2=w1949 tag3=w8 |Metrics age:34.6 length:0.127 ctr:0.0792
0:0:0.025 |Article id=a110x1958 topic=t11 source=s41 tag0=w0 tag1=w2 tag2=w64 tag3=w0 |Metrics age:15.7 length:0.803 ctr:0.004
|Article id=a110x827 topic=t2 source=s1 tag0=w20 tag1=w15 tag2=w1 tag3=w2549 |Metrics age:30.6 length:0.514 ctr:0.0995
|Article id=a110x411 topic=t5 source=s5 tag0=w1 tag1=w108 tag2=w371 tag3=w5 |Metrics age:48 length:0.315 ctr:0.095
|Article id=a110x1005 topic=t10 source=s4 tag0=w1240 tag1=w2470 tag2=w59 tag3=w195 |Metrics age:12.9 length:1.01 ctr:0.0973
|Article id=a110x758 topic=t7 source=s2 tag0=w585 tag1=w150 tag2=w1402 tag3=w103 |Metrics age:42.5 length:0.751 ctr:0.0578
|Article id=a110x1460 topic=t1 source=s2 tag0=w3 tag1=w631 tag2=w1 tag3=w1 |Metrics age:23.3 length:0.314 ctr:0.0703
|Article id=a110x1583 topic=t11 source=s1 tag0=w2379 tag1=w15 tag2=w104 tag3=w2 |Metrics age:13.3 length:0.94 ctr:0.085
|Article id=a110x833 topic=t0 source=s13 tag0=w56 tag1=w50 tag2=w92 tag3=w235 |Metrics age:45.6 length:0.304 ctr:0.0431

shared |User segment=g3 country=c27 id=u110x458 read0=w212 read1=w365 read2=w13 read3=w0 read4=w2624 read5=w13 read6=w11 e0:-1.0763 e1:1.1307 e2:-1.0146 e3:-0.87 |Visit device=d1 hour=h12 weekday=w0 referrer=r17
|Article id=a110x986 topic=t2 source=s3 tag0=w1484 tag1=w8 tag2=w228 tag3=w227 |Metrics age:19.1 length:0.907 ctr:0.0803
|Article id=a110x206 topic=t6 source=s14 tag0=w6 tag1=w44 tag2=w340 tag3=w49 |Metrics age:32.8 length:0.321 ctr:0.0177
|Article id=a110x1973 topic=t0 source=s1 tag0=w619 tag1=w7 tag2=w8 tag3=w146 |Metrics age:2.4 length:0.944 ctr:0.03
|Article id=a110x1110 topic=t9 source=s49 tag0=w1 tag1=w9 tag2=w0 tag3=w19 |Metrics age:22.5 length:0.865 ctr:0.096
|Article id=a110x593 topic=t7 source=s2 tag0=w90 tag1=w2 tag2=w240 tag3=w847 |Metrics age:40.8 length:0.565 ctr:0.0672
|Article id=a110x1262 topic=t7 source=s9 tag0=w0 tag1=w557 tag2=w10 tag3=w9 |Metrics age:19.7 length:0.15 ctr:0.0768
|Article id=a110x1921 topic=t0 source=s2 tag0=w4 tag1=w1 tag2=w183 tag3=w141 |Metrics age:15.8 length:0.853 ctr:0.0465
|Article id=a110x1722 topic=t10 source=s9 tag0=w1 tag1=w39 tag2=w17 tag3=w2672 |Metrics age:43.5 length:0.404 ctr:0.0888
|Article id=a110x366 topic=t7 source=s6 tag0=w797 tag1=w55 tag2=w22 tag3=w95 |Metrics age:40.7 length:0.449 ctr:0.067
|Article id=a110x1596 topic=t2 source=s21 tag0=w9 tag1=w1807 tag2=w3 tag3=w17 |Metrics age:38.8 length:0.197 ctr:0.0379
|Article id=a110x1155 topic=t0 source=s14 tag0=w197 tag1=w51 tag2=w25 tag3=w52 |Metrics age:23.5 length:0.264 ctr:0.0577
|Article id=a110x557 topic=t6 source=s1 tag0=w27 tag1=w507 tag2=w396 tag3=w15 |Metrics age:8.5 length:0.653 ctr:0.0467
0:0:0.025 |Article id=a110x127 topic=t6 source=s9 tag0=w270 tag1=w2324 tag2=w2597 tag3=w1 |Metrics age:32.7 length:0.829 ctr:0.095
|Article id=a110x1908 topic=t1 source=s1 tag0=w605 tag1=w30 tag2=w60 tag3=w115 |Metrics age:15.4 length:0.417 ctr:0.0649
|Article id=a110x925 topic=t8 source=s1 tag0=w30 tag1=w5 tag2=w2794 tag3=w9 |Metrics age:11.9 length:0.458 ctr:0.0664
|Article id=a110x1183 topic=t3 source=s22 tag0=w0 tag1=w89 tag2=w805 tag3=w88 |Metrics age:32 length:0.575 ctr:0.0036
|Article id=a110x556 topic=t1 source=s13 tag0=w10 tag1=w3 tag2=w39 tag3=w499 |Metrics age:15.7 length:0.846 ctr:0.0495
|Article id=a110x1682 topic=t11 source=s14 tag0=w4 tag1=w164 tag2=w1004 tag3=w56 |Metrics age:46.2 length:0.264 ctr:0.0992
|Article id=a110x1696 topic=t3 source=s0 tag0=w23 tag1=w0 tag2=w8 tag3=w0 |Metrics age:11.5 length:0.2 ctr:0.0413
|Article id=a110x1244 topic=t6 source=s4 tag0=w12 tag1=w1032 tag2=w13 tag3=w4 |Metrics age:18.4 length:0.563 ctr:0.0295

shared |User segment=g1 country=c5 id=u110x94 read0=w0 read1=w12 read2=w0 read3=w101 read4=w2 read5=w30 read6=w0 e0:0.0663 e1:0.8334 e2:-1.158 e3:0.8821 |Visit device=d2 hour=h9 weekday=w6 referrer=r18
|Article id=a110x1645 topic=t10 source=s10 tag0=w4 tag1=w6 tag2=w84 tag3=w202 |Metrics age:33.8 length:1.006 ctr:0.0551
|Article id=a110x1729 topic=t6 source=s5 tag0=w0 tag1=w409 tag2=w1137 tag3=w0 |Metrics age:19.3 length:0.386 ctr:0.0695
|Article id=a110x1388 topic=t7 source=s11 tag0=w0 tag1=w0 tag2=w279 tag3=w2794 |Metrics age:19.7 length:0.108 ctr:0.0663
|Article id=a110x1628 topic=t11 source=s0 tag0=w28 tag1=w419 tag2=w578 tag3=w85 |Metrics age:42.4 length:0.729 ctr:0.0249
|Article id=a110x1446 topic=t1 source=s20 tag0=w338 tag1=w0 tag2=w0 tag3=w1 |Metrics age:37.5 length:0.9 ctr:0.0017
|Article id=a110x637 topic=t9 source=s2 tag0=w3 tag1=w1163 tag2=w71 tag3=w1 |Metrics age:36.2 length:0.034 ctr:0.0483
|Article id=a110x1722 topic=t10 source=s9 tag0=w1 tag1=w39 tag2=w17 tag3=w2672 |Metrics age:43.5 length:0.404 ctr:0.0888
|Article id=a110x1401 topic=t5 source=s3 tag0=w300 tag1=w2429 tag2=w100 tag3=w2295 |Metrics age:0.6 length:0.424 ctr:0.0307
|Article id=a110x1386 topic=t11 source=s5 tag0=w603 tag1=w7 tag2=w1 tag3=w157 |Metrics age:46.1 length:0.095 ctr:0.0545
0:0:0.025 |Article id=a110x1621 topic=t2 source=s58 tag0=w2419 tag1=w19 tag2=w789 tag3=w493 |Metrics age:1.1 length:0.236 ctr:0.0074
|Article id=a110x132 topic=t2 source=s20 tag0=w103 tag1=w1094 tag2=w18 tag3=w0 |Metrics age:37.4 length:0.473 ctr:0.0403
|Article id=a110x1268 topic=t8 source=s0 tag0=w21 tag1=w221 tag2=w426 tag3=w308 |Metrics age:0.2 length:0.178 ctr:0.0927
|Article id=a110x1521 topic=t1 source=s43 tag0=w208 tag1=w33 tag2=w5 tag3=w50 |Metrics age:3.6 length:0.452 ctr:0.086
|Article id=a110x1684 topic=t10 source=s30 tag0=w23 tag1=w1336 tag2=w86 tag3=w93 |Metrics age:13 length:0.723 ctr:0.0107
|Article id=a110x447 topic=t3 source=s2 tag0=w99 tag1=w115 tag2=w186 tag3=w220 |Metrics age:45.6 length:0.722 ctr:0.0903
|Article id=a110x305 topic=t7 source=s16 tag0=w14 tag1=w2434 tag2=w821 tag3=w101 |Metrics age:7.2 length:0.242 ctr:0.0362
|Article id=a110x1971 topic=t0 source=s4 tag0=w107 tag1=w24 tag2=w30 tag3=w42 |Metrics age:14.5 length:0.572 ctr:0.0338
|Article id=a110x997 topic=t1 source=s0 tag0=w765 tag1=w7 tag2=w106 tag3=w19 |Metrics age:6.9 length:0.248 ctr:0.0295
|Article id=a110x669 topic=t10 source=s0 tag0=w0 tag1=w0 tag2=w5 tag3=w357 |Metrics age:16.2 length:0.812 ctr:0.0332
|Article id=a110x995 topic=t5 source=s16 tag0=w20 tag1=w12 tag2=w1 tag3=w105 |Metrics age:13.9 length:0.907 ctr:0.0813

shared |User segment=g5 country=c0 id=u110x2042 read0=w480 read1=w1362 read2=w324 read3=w810 read4=w18 read5=w1 read6=w1295 e0:0.9589 e1:-1.2056 e2:0.4638 e3:0.2288 |Visit device=d2 hour=h23 weekday=w3 referrer=r4
|Article id=a110x468 topic=t3 source=s2 tag0=w920 tag1=w51 tag2=w4 tag3=w1452 |Metrics age:9.5 length:0.913 ctr:0.0898
|Article id=a110x796 topic=t7 source=s13 tag0=w0 tag1=w294 tag2=w8 tag3=w69 |Metrics age:14.6 length:0.053 ctr:0.0762
|Article id=a110x1160 topic=t8 source=s4 tag0=w315 tag1=w13 tag2=w23 tag3=w17 |Metrics age:40.8 length:0.264 ctr:0.0836
|Article id=a110x1046 topic=t3 source=s2 tag0=w1 tag1=w2 tag2=w68 tag3=w3 |Metrics age:8.1 length:0.637 ctr:0.0408
|Article id=a110x158 topic=t1 source=s0 tag0=w1274 tag1=w8 tag2=w51 tag3=w824 |Metrics age:14.5 length:0.792 ctr:0.0474
|Article id=a110x1985 topic=t1 source=s0 tag0=w203 tag1=w16 tag2=w1 tag3=w28 |Metrics age:31.7 length:0.832 ctr:0.0758
|Article id=a110x296 topic=t8 source=s14 tag0=w147 tag1=w1 tag2=w2 tag3=w6 |Metrics age:43.8 length ctr:0.025
|Article id=a110x1236 topic=t3 source=s51 tag0=w1 tag1=w71 tag2=w364 tag3=w19 |Metrics age:28.1 length:0.313 ctr:0.0603
|Article id=a110x709 topic=t4 source=s34 tag0=w0 tag1=w144 tag2=w714 tag3=w2 |Metrics age:23.2 length:0.18 ctr:0.0157
|Article id=a110x951 topic=t2 source=s7 tag0=w0 tag1=w492 tag2=w215 tag3=w0 |Metrics age:25.3 length:0.358 ctr:0.0033
|Article id=a110x221 topic=t5 source=s1 tag0=w370 tag1=w1571 tag2=w123 tag3=w65 |Metrics age:6.1 length:0.468 ctr:0.1008
0:0:0.025 |Article id=a110x1190 topic=t8 source=s50 tag0=w15 tag1=w254 tag2=w7 tag3=w82 |Metrics age:11.9 length:0.875 ctr:0.0665
|Article id=a110x744 topic=t10 source=s6 tag0=w6 tag1=w2 tag2=w5 tag3=w1522 |Metrics age:1.7 length:0.094 ctr:0.0116
|Article id=a110x1596 topic=t2 source=s21 tag0=w9 tag1=w1807 tag2=w3 tag3=w17 |Metrics age:38.8 length:0.197 ctr:0.0379
|Article id=a110x351 topic=t3 source=s23 tag0=w2712 tag1=w146 tag2=w265 tag3=w48 |Metrics age:41.4 length:0.936 ctr:0.0719
|Article id=a110x149 topic=t10 source=s3 tag0=w5 tag1=w656 tag2=w97 tag3=w34 |Metrics age:6.8 length:0.705 ctr:0.0661
|Article id=a110x1510 topic=t3 source=s10 tag0=w266 tag1=w69 tag2=w89 tag3=w1766 |Metrics age:11.8 length:0.128 ctr:0.0728
|Article id=a110x629 topic=t2 source=s7 tag0=w11 tag1=w191 tag2=w5 tag3=w3 |Metrics age:21.2 length:0.544 ctr:0.029
|Article id=a110x1063 topic=t6 source=s23 tag0=w2 tag1=w1 tag2=w4 tag3=w173 |Metrics age:38 length:0.368 ctr:0.0966
|Article id=a110x860 topic=t0 source=s19 tag0=w28 tag1=w2377 tag2=w346 tag3=w0 |Metrics age:12.5 length:0.174 ctr:0.03

shared |User segment=g7 country=c1 id=u110x0 read0=w12 read1=w2 read2=w0 read3=w63 read4=w507 read5=w71 read6=w1 e0:0.2825 e1:1.3618 e2:-0.551 e3:-0.5634 |Visit device=d2 hour=h5 weekday=w4 referrer=r18
|Article id=a110x478 topic=t5 source=s1 tag0=w9 tag1=w965 tag2=w62 tag3=w0 |Metrics age:46.8 length:0.424 ctr:0.0356
|Article id=a110x82 topic=t5 source=s0 tag0=w668 tag1=w78 tag2=w1928 tag3=w284 |Metrics age:16 length:0.824 ctr:0.0785
|Article id=a110x312 topic=t5 source=s0 tag0=w106 tag1=w5 tag2=w218 tag3=w49 |Metrics age:19.8 length:0.209 ctr:0.0881
|Article id=a110x1067 topic=t11 source=s3 tag0=w3 tag1=w185 tag2=w73 tag3=w162 |Metrics age:30.4 length:0.164 ctr:0.1004
|Article id=a110x165 topic=t2 source=s16 tag0=w391 tag1=w119 tag2=w5 tag3=w343 |Metrics age:17.6 length:0.752 ctr:0.0231
|Article id=a110x1787 topic=t4 source=s4 tag0=w745 tag1=w4 tag2=w2494 tag3=w24 |Metrics age:39.9 length:0.913 ctr:0.0137
|Article id=a110x342 topic=t9 source=s0 tag0=w1239 tag1=w400 tag2=w0 tag3=w9 |Metrics age:10 length:0.038 ctr:0.0759
|Article id=a110x1047 topic=t1 source=s14 tag0=w178 tag1=w1150 tag2=w183 tag3=w8 |Metrics age:35.7 length:0.135 ctr:0.0817
|Article id=a110x1423 topic=t7 source=s0 tag0=w152 tag1=w2054 tag2=w0 tag3=w240 |Metrics age:37.2 length:0.674 ctr:0.0343
|Article id=a110x1120 topic=t7 source=s0 tag0=w1 tag1=w0 tag2=w875 tag3=w7 |Metrics age:2 length:0.632 ctr:0.0601
|Article id=a110x343 topic=t1 source=s0 tag0=w2651 tag1=w0 tag2=w0 tag3=w0 |Metrics age:39.2 length:0.565 ctr:0.0682
|Article id=a110x1352 topic=t8 source=s10 tag0=w30 tag1=w1 tag2=w157 tag3=w1066 |Metrics age:20.4 length:0.887 ctr:0.0461
0:-1:0.025 |Article id=a110x507 topic=t7 source=s4 tag0=w2302 tag1=w3 tag2=w117 tag3=w211 |Metrics age:4.2 length:0.773 ctr:0.0853
|Article id=a110x859 topic=t10 source=s10 tag0=w24 tag1=w82 tag2=w9 tag3=w956 |Metrics age:6.9 length:0.703 ctr:0.0873
|Article id=a110x407 topic=t7 source=s10 tag0=w1667 tag1=w27 tag2=w3 tag3=w1441 |Metrics age:44.7 length:0.258 ctr:0.0913
|Article id=a110x1438 topic=t9 source=s6 tag0=w4 tag1=w0 tag2=w53 tag3=w1576 |Metrics age:18.4 length:0.989 ctr:0.0377
|Article id=a110x592 topic=t5 source=s32 tag0=w0 tag1=w587 tag2=w1 tag3=w306 |Metrics age:47.6 length:0.577 ctr:0.0143
|Article id=a110x1642 topic=t5 source=s1 tag0=w8 tag1=w10 tag2=w43 tag3=w12 |Metrics age:15.4 length:1.006 ctr:0.0806
|Article id=a110x288 topic=t2 source=s10 tag0=w1429 tag1=w129 tag2=w687 tag3=w227 |Metrics age:38.8 length:0.158 ctr:0.0699
|Article id=a110x20 topic=t2 source=s26 tag0=w1 tag1=w1 tag2=w87 tag3=w3 |Metrics age:11.8 length:0.689 ctr:0.0128

shared |User segment=g7 country=c2 id=u110x6 read0=w8 read1=w1 read2=w5 read3=w1 read4=w1907 read5=w2777 read6=w6 e0:-0.7197 e1:-0.5797 e2:-0.8177 e3:1.0277 |Visit device=d0 hour=h17 weekday=w3 referrer=r11
|Article id=a110x601 topic=t4 source=s0 tag0=w215 tag1=w0 tag2=w1 tag3=w0 |Metrics age:26.7 length:0.899 ctr:0.0098
|Article id=a110x969 topic=t6 source=s0 tag0=w1214 tag1=w3 tag2=w28 tag3=w1811 |Metrics age:22.7 length:0.028 ctr:0.066
|Article id=a110x116 topic=t11 source=s17 tag0=w2 tag1=w9 tag2=w43 tag3=w132 |Metrics age:19.1 length:0.486 ctr:0.0951
|Article id=a110x716 topic=t10 source=s0 tag0=w0 tag1=w930 tag2=w128 tag3=w27 |Metrics age:29.6 length:0.624 ctr:0.0394
|Article id=a110x1850 topic=t8 source=s21 tag0=w78 tag1=w0 tag2=w3 tag3=w225 |Metrics age:41.7 length:0.901 ctr:0.0779
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329
|Article id=a110x891 topic=t3 source=s0 tag0=w0 tag1=w118 tag2=w5 tag3=w38 |Metrics age:13.8 length:0.383 ctr:0.0048
|Article id=a110x467 topic=t10 source=s1 tag0=w9 tag1=w8 tag2=w1226 tag3=w26 |Metrics age:47.6 length:0.473 ctr:0.0296
|Article id=a110x1586 topic=t9 source=s8 tag0=w2363 tag1=w1 tag2=w36 tag3=w34 |Metrics age:4.3 length:0.118 ctr:0.0789
|Article id=a110x1362 topic=t5 source=s14 tag0=w1 tag1=w6 tag2=w981 tag3=w0 |Metrics age:31.4 length:0.661 ctr:0.0196
0:0:0.525 |Article id=a110x689 topic=t1 source=s10 tag0=w59 tag1=w5 tag2=w10 tag3=w2 |Metrics age:47.1 length:0.777 ctr:0.0965
|Article id=a110x359 topic=t3 source=s11 tag0=w2 tag1=w238 tag2=w97 tag3=w23 |Metrics age:12.6 length:0.469 ctr:0.0751
|Article id=a110x247 topic=t9 source=s13 tag0=w2395 tag1=w1765 tag2=w9 tag3=w32 |Metrics age:21.4 length:0.933 ctr:0.0031
|Article id=a110x22 topic=t11 source=s25 tag0=w466 tag1=w32 tag2=w2505 tag3=w1247 |Metrics age:44.5 length:0.523 ctr:0.0498
|Article id=a110x825 topic=t1 source=s0 tag0=w4 tag1=w192 tag2=w22 tag3=w1582 |Metrics age:29.9 length:0.808 ctr:0.0265
|Article id=a110x252 topic=t8 source=s31 tag0=w0 tag1=w6 tag2=w0 tag3=w6 |Metrics age:24.8 length:0.993 ctr:0.0305
|Article id=a110x40 topic=t3 source=s26 tag0=w204 tag1=w7 tag2=w1735 tag3=w967 |Metrics age:31.3 length:0.266 ctr:0.0041
|Article id=a110x398 topic=t2 source=s2 tag0=w316 tag1=w4 tag2=w0 tag3=w86 |Metrics age:18.7 length:0.762 ctr:0.0791
|Article id=a110x808 topic=t4 source=s0 tag0=w1141 tag1=w6 tag2=w18 tag3=w791 |Metrics age:31.4 length:0.17 ctr:0.0368
|Article id=a110x549 topic=t1 source=s0 tag0=w1417 tag1=w0 tag2=w0 tag3=w36 |Metrics age:19.7 length:0.216 ctr:0.0332

shared |User segment=g3 country=c52 id=u110x42457 read0=w192 read1=w76 read2=w896 read3=w791 read4=w1897 read5=w2 read6=w0 e0:1.7971 e1:-0.1301 e2:0.1121 e3:-0.3966 |Visit device=d2 hour=h22 weekday=w6 referrer=r19
|Article id=a110x1867 topic=t10 source=s17 tag0=w4 tag1=w14 tag2=w274 tag3=w298 |Metrics age:27 length:0.146 ctr:0.0519
|Article id=a110x933 topic=t7 source=s51 tag0=w4 tag1=w0 tag2=w814 tag3=w33 |Metrics age:18.8 length:0.71 ctr:0.0526
|Article id=a110x1076 topic=t11 source=s0 tag0=w440 tag1=w1110 tag2=w1 tag3=w415 |Metrics age:24.2 length:0.749 ctr:0.0098
|Article id=a110x1117 topic=t1 source=s36 tag0=w283 tag1=w2891 tag2=w192 tag3=w420 |Metrics age:7 length:0.151 ctr:0.0133
|Article id=a110x810 topic=t6 source=s8 tag0=w13 tag1=w837 tag2=w313 tag3=w265 |Metrics age:30.6 length:0.324 ctr:0.083
|Article id=a110x1191 topic=t6 source=s26 tag0=w3 tag1=w256 tag2=w11 tag3=w1123 |Metrics age:8.5 length:0.502 ctr:0.0216
|Article id=a110x1679 topic=t4 source=s32 tag0=w0 tag1=w103 tag2=w3 tag3=w0 |Metrics age:48 length:0.501 ctr:0.0193
|Article id=a110x1514 topic=t8 source=s44 tag0=w81 tag1=w21 tag2=w112 tag3=w46 |Metrics age:36.6 length:0.964 ctr:0.086
|Article id=a110x503 topic=t1 source=s47 tag0=w69 tag1=w0 tag2=w7 tag3=w8 |Metrics age:3.6 length:0.518 ctr:0.0329
|Article id=a110x681 topic=t9 source=s1 tag0=w10 tag1=w2454 tag2=w176 tag3=w1 |Metrics age:5.2 length:0.609 ctr:0.0526
|Article id=a110x1993 topic=t1 source=s19 tag0=w0 tag1=w281 tag2=w0 tag3=w1671 |Metrics age:32.2 length:0.865 ctr:0.046
|Article id=a110x1086 topic=t9 source=s0 tag0=w0 tag1=w2144 tag2=w6 tag3=w4 |Metrics age:37.1 length:0.617 ctr:0.0616
|Article id=a110x557 topic=t6 source=s1 tag0=w27 tag1=w507 tag2=w396 tag3=w15 |Metrics age:8.5 length:0.653 ctr:0.0467
|Article id=a110x682 topic=t10 source=s2 tag0=w524 tag1=w2145 tag2=w68 tag3=w12 |Metrics age:0.9 length:0.78 ctr:0.0413
|Article id=a110x1954 topic=t10 source=s12 tag0=w300 tag1=w445 tag2=w337 tag3=w1056 |Metrics age:41.1 length:0.653 ctr:0.0303
0:0:0.525 |Article id=a110x955 topic=t11 source=s0 tag0=w1 tag1=w152 tag2=w2619 tag3=w1232 |Metrics age:5 length:0.332 ctr:0.1005
|Article id=a110x1248 topic=t8 source=s0 tag0=w50 tag1=w29 tag2=w1 tag3=w48 |Metrics age:2 length:0.685 ctr:0.0265
|Article id=a110x205 topic=t9 source=s14 tag0=w1767 tag1=w606 tag2=w15 tag3=w67 |Metrics age:42.4 length:0.944 ctr:0.0304
|Article id=a110x143 topic=t4 source=s0 tag0=w3 tag1=w0 tag2=w1047 tag3=w343 |Metrics age:42.1 length:0.214 ctr:0.0292
|Article id=a110x986 topic=t2 source=s3 tag0=w1484 tag1=w8 tag2=w228 tag3=w227 |Metrics age:19.1 length:0.907 ctr:0.0803

shared |User segment=g6 country=c1 id=u110x18 read0=w141 read1=w1 read2=w24 read3=w10 read4=w6 read5=w0 read6=w30 e0:-0.3238 e1:1.1803 e2:-1.2503 e3:-0.4779 |Visit device=d2 hour=h2 weekday=w2 referrer=r5
|Article id=a110x17 topic=t2 source=s2 tag0=w162 tag1=w583 tag2=w24 tag3=w604 |Metrics age:43.3 length:0.321 ctr:0.039
|Article id=a110x437 topic=t3 source=s4 tag0=w1 tag1=w0 tag2=w42 tag3=w0 |Metrics age:26 length:0.204 ctr:0.0022
|Article id=a110x1351 topic=t1 source=s2 tag0=w1 tag1=w382 tag2=w0 tag3=w26 |Metrics age:8.1 length:0.749 ctr:0.0921
|Article id=a110x447 topic=t3 source=s2 tag0=w99 tag1=w115 tag2=w186 tag3=w220 |Metrics age:45.6 length:0.722 ctr:0.0903
|Article id=a110x1255 topic=t4 source=s0 tag0=w2753 tag1=w105 tag2=w129 tag3=w224 |Metrics age:45.2 length:0.682 ctr:0.0793
|Article id=a110x396 topic=t10 source=s0 tag0=w2575 tag1=w564 tag2=w359 tag3=w1782 |Metrics age:11.4 length:0.52 ctr:0.0752
|Article id=a110x260 topic=t5 source=s1 tag0=w25 tag1=w92 tag2=w10 tag3=w110 |Metrics age:2.3 length:0.883 ctr:0.0055
|Article id=a110x934 topic=t8 source=s17 tag0=w31 tag1=w4 tag2=w437 tag3=w1129 |Metrics age:35.5 length:0.676 ctr:0.0282
|Article id=a110x1993 topic=t1 source=s19 tag0=w0 tag1=w281 tag2=w0 tag3=w1671 |Metrics age:32.2 length:0.865 ctr:0.046
|Article id=a110x1367 topic=t0 source=s47 tag0=w2 tag1=w168 tag2=w209 tag3=w3 |Metrics age:0.4 length:0.145 ctr:0.0834
|Article id=a110x257 topic=t10 source=s13 tag0=w2149 tag1=w0 tag2=w71 tag3=w30 |Metrics age:22.8 length:1.003 ctr:0.0522
|Article id=a110x470 topic=t9 source=s15 tag0=w9 tag1=w761 tag2=w1 tag3=w51 |Metrics age:14.8 length:0.656 ctr:0.0544
|Article id=a110x900 topic=t7 source=s3 tag0=w1691 tag1=w2128 tag2=w0 tag3=w2 |Metrics age:21.1 length:0.446 ctr:0.015
0:0:0.525 |Article id=a110x41 topic=t3 source=s28 tag0=w137 tag1=w6 tag2=w4 tag3=w25 |Metrics age:42.3 length:0.957 ctr:0.093
|Article id=a110x1354 topic=t10 source=s50 tag0=w8 tag1=w342 tag2=w5 tag3=w109 |Metrics age:38.7 length:0.443 ctr:0.0022
|Article id=a110x1540 topic=t5 source=s19 tag0=w514 tag1=w1187 tag2=w61 tag3=w0 |Metrics age:43.3 length:0.275 ctr:0.0442
|Article id=a110x1797 topic=t1 source=s9 tag0=w50 tag1=w24 tag2=w1138 tag3=w1 |Metrics age:33.8 length:0.874 ctr:0.0524
|Article id=a110x1059 topic=t8 source=s10 tag0=w0 tag1=w3 tag2=w14 tag3=w8 |Metrics age:25.3 length:0.15 ctr:0.0522
|Article id=a110x787 topic=t4 source=s6 tag0=w26 tag1=w31 tag2=w1 tag3=w1239 |Metrics age:37.6 length:0.447 ctr:0.0368
|Article id=a110x981 topic=t0 source=s19 tag0=w46 tag1=w1786 tag2=w60 tag3=w79 |Metrics age:20.1 length:0.739 ctr:0.0608

shared |User segment=g3 country=c15 id=u110x3112 read0=w3 read1=w2 read2=w26 read3=w4 read4=w1 read5=w8 read6=w2797 e0:0.1036 e1:0.6514 e2:-1.0773 e3:0.1482 |Visit device=d0 hour=h20 weekday=w5 referrer=r6
|Article id=a110x344 topic=t0 source=s1 tag0=w189 tag1=w4 tag2=w1027 tag3=w2 |Metrics age:6.3 length:0.428 ctr:0.0469
|Article id=a110x878 topic=t7 source=s6 tag0=w795 tag1=w144 tag2=w3 tag3=w156 |Metrics age:4.4 length:0.017 ctr:0.0194
|Article id=a110x1061 topic=t2 source=s2 tag0=w0 tag1=w28 tag2=w68 tag3=w1 |Metrics age:28.4 length:0.612 ctr:0.026
|Article id=a110x986 topic=t2 source=s3 tag0=w1484 tag1=w8 tag2=w228 tag3=w227 |Metrics age:19.1 length:0.907 ctr:0.0803
|Article id=a110x1171 topic=t6 source=s7 tag0=w40 tag1=w255 tag2=w299 tag3=w1 |Metrics age:46.9 length:0.893 ctr:0.0561
|Article id=a110x1876 topic=t8 source=s8 tag0=w344 tag1=w1123 tag2=w1211 tag3=w7 |Metrics age:34.8 length:0.584 ctr:0.0027
|Article id=a110x44 topic=t6 source=s24 tag0=w11 tag1=w2912 tag2=w11 tag3=w20 |Metrics age:26.8 length:0.552 ctr:0.0276
|Article id=a110x1317 topic=t8 source=s3 tag0=w266 tag1=w100 tag2=w1 tag3=w2706 |Metrics age:28.9 length:0.482 ctr:0.0895
|Article id=a110x831 topic=t3 source=s27 tag0=w631 tag1=w2 tag2=w171 tag3=w54 |Metrics age:21.7 length:0.833 ctr:0.0452
|Article id=a110x919 topic=t1 source=s0 tag0=w26 tag1=w1447 tag2=w0 tag3=w2 |Metrics age:34.5 length:0.033 ctr:0.0907
|Article id=a110x890 topic=t7 source=s3 tag0=w63 tag1=w97 tag2=w26 tag3=w1 |Metrics age:3.2 length:0.925 ctr:0.0155
0:0:0.525 |Article id=a110x1048 topic=t7 source=s17 tag0=w1420 tag1=w6 tag2=w769 tag3=w198 |Metrics age:28.6 length:0.628 ctr:0.0926
|Article id=a110x860 topic=t0 source=s19 tag0=w28 tag1=w2377 tag2=w346 tag3=w0 |Metrics age:12.5 length:0.174 ctr:0.03
|Article id=a110x693 topic=t8 source=s30 tag0=w881 tag1=w36 tag2=w22 tag3=w164 |Metrics age:1.5 length:0.562 ctr:0.0851
|Article id=a110x971 topic=t10 source=s2 tag0=w1145 tag1=w1496 tag2=w5 tag3=w243 |Metrics age:40.2 length:0.909 ctr:0.0523
|Article id=a110x550 topic=t7 source=s7 tag0=w0 tag1=w11 tag2=w0 tag3=w8 |Metrics age:6 length:0.837 ctr:0.0675
|Article id=a110x590 topic=t4 source=s3 tag0=w0 tag1=w287 tag2=w2 tag3=w19 |Metrics age:0.7 length:0.578 ctr:0.0652
|Article id=a110x349 topic=t6 source=s25 tag0=w5 tag1=w3 tag2=w4 tag3=w3 |Metrics age:4.4 length:0.363 ctr:0.0414
|Article id=a110x580 topic=t4 source=s50 tag0=w1176 tag1=w18 tag2=w1987 tag3=w12 |Metrics age:40.2 length:0.11 ctr:0.063
|Article id=a110x850 topic=t10 source=s5 tag0=w19 tag1=w0 tag2=w1 tag3=w93 |Metrics age:47.3 length:0.02 ctr:0.0183

shared |User segment=g2 country=c3 id=u110x29592 read0=w369 read1=w78 read2=w19 read3=w97 read4=w719 read5=w12 read6=w18 e0:1.6712 e1:3.258 e2:-0.2726 e3:0.2738 |Visit device=d1 hour=h3 weekday=w0 referrer=r16
|Article id=a110x269 topic=t10 source=s1 tag0=w2 tag1=w833 tag2=w76 tag3=w81 |Metrics age:45.2 length:0.559 ctr:0.0964
|Article id=a110x489 topic=t0 source=s5 tag0=w3 tag1=w18 tag2=w660 tag3=w48 |Metrics age:45.6 length:0.541 ctr:0.0573
|Article id=a110x1168 topic=t8 source=s23 tag0=w204 tag1=w2802 tag2=w24 tag3=w1447 |Metrics age:23.2 length:0.064 ctr:0.0056
|Article id=a110x650 topic=t8 source=s5 tag0=w46 tag1=w35 tag2=w37 tag3=w0 |Metrics age:45.3 length:0.061 ctr:0.0188
|Article id=a110x203 topic=t5 source=s8 tag0=w5 tag1=w404 tag2=w29 tag3=w739 |Metrics age:28.2 length:0.035 ctr:0.0703
0:-1:0.525 |Article id=a110x720 topic=t11 source=s2 tag0=w67 tag1=w13 tag2=w25 tag3=w48 |Metrics age:29 length:0.471 ctr:0.1004
|Article id=a110x1895 topic=t7 source=s4 tag0=w35 tag1=w175 tag2=w1357 tag3=w7 |Metrics age:30.1 length:0.857 ctr:0.0244
|Article id=a110x101 topic=t9 source=s5 tag0=w50 tag1=w11 tag2=w102 tag3=w5 |Metrics age:18.5 length:0.919 ctr:0.0932
|Article id=a110x766 topic=t2 source=s10 tag0=w581 tag1=w0 tag2=w13 tag3=w1358 |Metrics age:11.4 length:0.177 ctr:0.0311
|Article id=a110x1297 topic=t9 source=s0 tag0=w162 tag1=w1766 tag2=w9 tag3=w159 |Metrics age:36.7 length:0.429 ctr:0.0225
|Article id=a110x1263 topic=t10 source=s0 tag0=w6 tag1=w161 tag2=w1044 tag3=w10 |Metrics age:23.4 length ctr:0.0478
|Article id=a110x1966 topic=t6 source=s2 tag0=w381 tag1=w4 tag2=w27 tag3=w1 |Metrics age:33.9 length:0.958 ctr:0.0445
|Article id=a110x1194 topic=t7 source=s3 tag0=w1605 tag1=w0 tag2=w800 tag3=w0 |Metrics age:5.7 length:0.047 ctr:0.0959
|Article id=a110x1634 topic=t5 source=s1 tag0=w0 tag1=w1340 tag2=w70 tag3=w2929 |Metrics age:45.5 length:0.336 ctr:0.0929
|Article id=a110x1307 topic=t10 source=s17 tag0=w1558 tag1=w205 tag2=w12 tag3=w440 |Metrics age:19.5 length:0.987 ctr:0.0505
|Article id=a110x883 topic=t2 source=s23 tag0=w30 tag1=w889 tag2=w10 tag3=w180 |Metrics age:19.8 length:0.302 ctr:0.0475
|Article id=a110x1114 topic=t8 source=s1 tag0=w5 tag1=w0 tag2=w19 tag3=w60 |Metrics age:23.5 length:0.638 ctr:0.0724
|Article id=a110x1919 topic=t10 source=s24 tag0=w16 tag1=w2531 tag2=w11 tag3=w0 |Metrics age:13.1 length:0.082 ctr:0.0113
|Article id=a110x353 topic=t6 source=s50 tag0=w1 tag1=w42 tag2=w5 tag3=w3 |Metrics age:45.4 length:0.263 ctr:0.0432
|Article id=a110x144 topic=t3 source=s55 tag0=w5 tag1=w7 tag2=w4 tag3=w10 |Metrics age:29.1 length:0.286 ctr:0.0144

shared |User segment=g4 country=c0 id=u110x21 read0=w91 read1=w0 read2=w0 read3=w1024 read4=w13 read5=w1233 read6=w13 e0:-2.0069 e1:0.1144 e2:-1.0364 e3:-0.1859 |Visit device=d0 hour=h4 weekday=w6 referrer=r15
|Article id=a110x891 topic=t3 source=s0 tag0=w0 tag1=w118 tag2=w5 tag3=w38 |Metrics age:13.8 length:0.383 ctr:0.0048
|Article id=a110x265 topic=t6 source=s11 tag0=w482 tag1=w87 tag2=w59 tag3=w1 |Metrics age:21.2 length:0.779 ctr:0.1008
|Article id=a110x467 topic=t10 source=s1 tag0=w9 tag1=w8 tag2=w1226 tag3=w26 |Metrics age:47.6 length:0.473 ctr:0.0296
|Article id=a110x1100 topic=t1 source=s27 tag0=w594 tag1=w11 tag2=w3 tag3=w1 |Metrics age:42 length:0.69 ctr:0.0752
|Article id=a110x436 topic=t11 source=s0 tag0=w2 tag1=w1618 tag2=w367 tag3=w1 |Metrics age:37.8 length:1.003 ctr:0.0235
|Article id=a110x348 topic=t6 source=s13 tag0=w377 tag1=w2 tag2=w8 tag3=w91 |Metrics age:11 length:0.208 ctr:0.0807
|Article id=a110x1033 topic=t4 source=s1 tag0=w18 tag1=w7 tag2=w10 tag3=w2716 |Metrics age:6.3 length:0.559 ctr:0.0447
|Article id=a110x1970 topic=t8 source=s8 tag0=w37 tag1=w352 tag2=w3 tag3=w33 |Metrics age:8.9 length:0.588 ctr:0.0606
|Article id=a110x725 topic=t0 source=s1 tag0=w11 tag1=w18 tag2=w4 tag3=w22 |Metrics age:27.8 length:0.514 ctr:0.0398
0:0:0.025 |Article id=a110x970 topic=t2 source=s12 tag0=w1 tag1=w2658 tag2=w710 tag3=w14 |Metrics age:5.4 length:0.638 ctr:0.0927
|Article id=a110x1010 topic=t6 source=s11 tag0=w72 tag1=w2 tag2=w1 tag3=w1 |Metrics age:38.4 length:1.009 ctr:0.0761
|Article id=a110x1637 topic=t2 source=s16 tag0=w43 tag1=w12 tag2=w83 tag3=w11 |Metrics age:3.4 length:0.868 ctr:0.0572
|Article id=a110x1338 topic=t10 source=s5 tag0=w4 tag1=w0 tag2=w2 tag3=w503 |Metrics age:23.7 length:0.971 ctr:0.0568
|Article id=a110x1467 topic=t1 source=s0 tag0=w7 tag1=w0 tag2=w1362 tag3=w2 |Metrics age:23.4 length:0.539 ctr:0.0845
|Article id=a110x1101 topic=t3 source=s0 tag0=w0 tag1=w226 tag2=w30 tag3=w1038 |Metrics age:21.9 length:0.978 ctr:0.0123
|Article id=a110x349 topic=t6 source=s25 tag0=w5 tag1=w3 tag2=w4 tag3=w3 |Metrics age:4.4 length:0.363 ctr:0.0414
|Article id=a110x1115 topic=t6 source=s1 tag0=w59 tag1=w597 tag2=w2 tag3=w78 |Metrics age:24.7 length:0.539 ctr:0.087
|Article id=a110x1666 topic=t10 source=s0 tag0=w0 tag1=w941 tag2=w3 tag3=w57 |Metrics age:25.5 length:0.318 ctr:0.0802
|Article id=a110x1730 topic=t6 source=s56 tag0=w8 tag1=w27 tag2=w163 tag3=w0 |Metrics age:18.9 length:0.431 ctr:0.0089
|Article id=a110x1486 topic=t5 source=s0 tag0=w10 tag1=w0 tag2=w191 tag3=w29 |Metrics age:11.3 length:0.359 ctr:0.0398

shared |User segment=g7 country=c5 id=u110x277 read0=w83 read1=w2539 read2=w30 read3=w3 read4=w66 read5=w0 read6=w2616 e0:0.5842 e1:0.2814 e2:1.1174 e3:1.3927 |Visit device=d2 hour=h12 weekday=w5 referrer=r11
|Article id=a110x1024 topic=t0 source=s9 tag0=w2 tag1=w303 tag2=w4 tag3=w110 |Metrics age:25.1 length:0.139 ctr:0.0057
|Article id=a110x432 topic=t4 source=s6 tag0=w5 tag1=w287 tag2=w449 tag3=w10 |Metrics age:33.1 length:0.088 ctr:0.0563
|Article id=a110x951 topic=t2 source=s7 tag0=w0 tag1=w492 tag2=w215 tag3=w0 |Metrics age:25.3 length:0.358 ctr:0.0033
|Article id=a110x1852 topic=t3 source=s1 tag0=w252 tag1=w7 tag2=w34 tag3=w426 |Metrics age:24 length:0.415 ctr:0.0787
|Article id=a110x755 topic=t0 source=s15 tag0=w303 tag1=w152 tag2=w0 tag3=w5 |Metrics age:43.2 length:0.174 ctr:0.0587
|Article id=a110x794 topic=t5 source=s0 tag0=w104 tag1=w288 tag2=w1543 tag3=w13 |Metrics age:10.9 length:0.868 ctr:0.0182
|Article id=a110x1015 topic=t11 source=s0 tag0=w244 tag1=w58 tag2=w2137 tag3=w10 |Metrics age:21.6 length:0.04 ctr:0.0523
|Article id=a110x1968 topic=t3 source=s0 tag0=w2034 tag1=w486 tag2=w242 tag3=w27 |Metrics age:27.9 length:0.969 ctr:0.047
|Article id=a110x1390 topic=t9 source=s6 tag0=w9 tag1=w0 tag2=w6 tag3=w99 |Metrics age:31.2 length:0.043 ctr:0.087
|Article id=a110x1836 topic=t0 source=s1 tag0=w643 tag1=w204 tag2=w0 tag3=w499 |Metrics age:43 length:0.588 ctr:0.0819
|Article id=a110x473 topic=t4 source=s0 tag0=w46 tag1=w0 tag2=w78 tag3=w4 |Metrics age:12.5 length:0.081 ctr:0.0698
|Article id=a110x1351 topic=t1 source=s2 tag0=w1 tag1=w382 tag2=w0 tag3=w26 |Metrics age:8.1 length:0.749 ctr:0.0921
|Article id=a110x716 topic=t10 source=s0 tag0=w0 tag1=w930 tag2=w128 tag3=w27 |Metrics age:29.6 length:0.624 ctr:0.0394
0:-1:0.025 |Article id=a110x158 topic=t1 source=s0 tag0=w1274 tag1=w8 tag2=w51 tag3=w824 |Metrics age:14.5 length:0.792 ctr:0.0474
|Article id=a110x456 topic=t3 source=s2 tag0=w262 tag1=w3 tag2=w2795 tag3=w1 |Metrics age:35.7 length:0.602 ctr:0.0902
|Article id=a110x1908 topic=t1 source=s1 tag0=w605 tag1=w30 tag2=w60 tag3=w115 |Metrics age:15.4 length:0.417 ctr:0.0649
|Article id=a110x1901 topic=t6 source=s0 tag0=w213 tag1=w358 tag2=w9 tag3=w6 |Metrics age:16.8 length:0.331 ctr:0.0143
|Article id=a110x1681 topic=t4 source=s15 tag0=w0 tag1=w11 tag2=w3 tag3=w6 |Metrics age:44.5 length:0.24 ctr:0.0981
|Article id=a110x1566 topic=t2 source=s22 tag0=w1743 tag1=w2859 tag2=w2 tag3=w14 |Metrics age:13.4 length:0.625 ctr:0.075
|Article id=a110x934 topic=t8 source=s17 tag0=w31 tag1=w4 tag2=w437 tag3=w1129 |Metrics age:35.5 length:0.676 ctr:0.0282

shared |User segment=g4 country=c0 id=u110x10343 read0=w121 read1=w1 read2=w2 read3=w10 read4=w1816 read5=w13 read6=w1246 e0:-0.3931 e1:-0.0471 e2:0.5675 e3:1.2686 |Visit device=d2 hour=h10 weekday=w4 referrer=r18
|Article id=a110x1650 topic=t3 source=s14 tag0=w6 tag1=w4 tag2=w4 tag3=w14 |Metrics age:45.7 length:0.717 ctr:0.0802
|Article id=a110x1012 topic=t2 source=s19 tag0=w10 tag1=w505 tag2=w1537 tag3=w2826 |Metrics age:10.6 length:0.672 ctr:0.0735
0:0:0.025 |Article id=a110x1107 topic=t4 source=s57 tag0=w1437 tag1=w0 tag2=w1641 tag3=w193 |Metrics age:27.6 length:0.206 ctr:0.0498
|Article id=a110x1388 topic=t7 source=s11 tag0=w0 tag1=w0 tag2=w279 tag3=w2794 |Metrics age:19.7 length:0.108 ctr:0.0663
|Article id=a110x1458 topic=t2 source=s0 tag0=w271 tag1=w273 tag2=w215 tag3=w9 |Metrics age:31.4 length:0.073 ctr:0.0116
|Article id=a110x1211 topic=t0 source=s49 tag0=w683 tag1=w49 tag2=w57 tag3=w314 |Metrics age:11.5 length:0.262 ctr:0.0685
|Article id=a110x398 topic=t2 source=s2 tag0=w316 tag1=w4 tag2=w0 tag3=w86 |Metrics age:18.7 length:0.762 ctr:0.0791
|Article id=a110x1980 topic=t2 source=s42 tag0=w0 tag1=w118 tag2=w1716 tag3=w2342 |Metrics age:42.9 length:0.318 ctr:0.0696
|Article id=a110x1492 topic=t10 source=s6 tag0=w647 tag1=w11 tag2=w154 tag3=w29 |Metrics age:6.2 length:0.54 ctr:0.0467
|Article id=a110x764 topic=t2 source=s1 tag0=w0 tag1=w513 tag2=w17 tag3=w300 |Metrics age:29.7 length:0.888 ctr:0.0477
|Article id=a110x822 topic=t1 source=s1 tag0=w373 tag1=w682 tag2=w897 tag3=w2975 |Metrics age:18.7 length:0.884 ctr:0.0694
|Article id=a110x1774 topic=t4 source=s1 tag0=w1 tag1=w26 tag2=w4 tag3=w66 |Metrics age:11.9 length:0.221 ctr:0.0434
|Article id=a110x1386 topic=t11 source=s5 tag0=w603 tag1=w7 tag2=w1 tag3=w157 |Metrics age:46.1 length:0.095 ctr:0.0545
|Article id=a110x1883 topic=t4 source=s0 tag0=w480 tag1=w587 tag2=w1273 tag3=w149 |Metrics age:24.4 length:0.954 ctr:0.0088
|Article id=a110x1923 topic=t11 source=s2 tag0=w1456 tag1=w165 tag2=w235 tag3=w937 |Metrics age:26.8 length:0.234 ctr:0.0109
|Article id=a110x373 topic=t0 source=s1 tag0=w0 tag1=w13 tag2=w278 tag3=w34 |Metrics age:44.2 length:0.444 ctr:0.0513
|Article id=a110x149 topic=t10 source=s3 tag0=w5 tag1=w656 tag2=w97 tag3=w34 |Metrics age:6.8 length:0.705 ctr:0.0661
|Article id=a110x594 topic=t7 source=s21 tag0=w31 tag1=w52 tag2=w1 tag3=w385 |Metrics age:46.2 length:0.527 ctr:0.0841
|Article id=a110x1825 topic=t0 source=s6 tag0=w16 tag1=w22 tag2=w13 tag3=w173 |Metrics age:38.6 length:0.82 ctr:0.0868
|Article id=a110x1054 topic=t5 source=s1 tag0=w2563 tag1=w54 tag2=w1 tag3=w147 |Metrics age:42.4 length:0.567 ctr:0.049

shared |User segment=g3 country=c0 id=u110x196 read0=w4 read1=w7 read2=w325 read3=w20 read4=w832 read5=w19 read6=w31 e0:-0.0493 e1:0.1389 e2:-0.0211 e3:0.4757 |Visit device=d0 hour=h1 weekday=w4 referrer=r17
|Article id=a110x245 topic=t10 source=s2 tag0=w130 tag1=w9 tag2=w27 tag3=w5 |Metrics age:40.1 length:0.728 ctr:0.0482
|Article id=a110x990 topic=t11 source=s0 tag0=w173 tag1=w12 tag2=w5 tag3=w2869 |Metrics age:16.1 length:0.024 ctr:0.0511
|Article id=a110x766 topic=t2 source=s10 tag0=w581 tag1=w0 tag2=w13 tag3=w1358 |Metrics age:11.4 length:0.177 ctr:0.0311
|Article id=a110x624 topic=t6 source=s15 tag0=w0 tag1=w0 tag2=w30 tag3=w667 |Metrics age:33.9 length:0.21 ctr:0.0373
|Article id=a110x286 topic=t11 source=s0 tag0=w69 tag1=w675 tag2=w30 tag3=w5 |Metrics age:8 length:0.02 ctr:0.0417
|Article id=a110x397 topic=t2 source=s57 tag0=w25 tag1=w1401 tag2=w183 tag3=w1535 |Metrics age:45.3 length:0.499 ctr:0.0834
|Article id=a110x1449 topic=t4 source=s4 tag0=w0 tag1=w1264 tag2=w51 tag3=w300 |Metrics age:45.5 length:0.159 ctr:0.0374
|Article id=a110x784 topic=t11 source=s2 tag0=w0 tag1=w11 tag2=w19 tag3=w50 |Metrics age:36.9 length:0.599 ctr:0.0068
|Article id=a110x1887 topic=t3 source=s37 tag0=w8 tag1=w0 tag2=w331 tag3=w100 |Metrics age:3 length:0.574 ctr:0.0729
|Article id=a110x185 topic=t1 source=s13 tag0=w124 tag1=w602 tag2=w1401 tag3=w17 |Metrics age:47.3 length:0.818 ctr:0.0935
|Article id=a110x1540 topic=t5 source=s19 tag0=w514 tag1=w1187 tag2=w61 tag3=w0 |Metrics age:43.3 length:0.275 ctr:0.0442
|Article id=a110x1250 topic=t6 source=s0 tag0=w0 tag1=w73 tag2=w551 tag3=w20 |Metrics age:47.8 length:0.805 ctr:0.0015
0:0:0.525 |Article id=a110x236 topic=t11 source=s0 tag0=w0 tag1=w6 tag2=w250 tag3=w900 |Metrics age:13.6 length:0.453 ctr:0.1003
|Article id=a110x698 topic=t10 source=s10 tag0=w31 tag1=w744 tag2=w2821 tag3=w563 |Metrics age:38.8 length:0.409 ctr:0.005
|Article id=a110x723 topic=t2 source=s5 tag0=w344 tag1=w0 tag2=w1094 tag3=w10 |Metrics age:29.4 length:0.945 ctr:0.0103
|Article id=a110x1101 topic=t3 source=s0 tag0=w0 tag1=w226 tag2=w30 tag3=w1038 |Metrics age:21.9 length:0.978 ctr:0.0123
|Article id=a110x173 topic=t8 source=s11 tag0=w1923 tag1=w0 tag2=w700 tag3=w654 |Metrics age:17.8 length:0.408 ctr:0.0577
|Article id=a110x396 topic=t10 source=s0 tag0=w2575 tag1=w564 tag2=w359 tag3=w1782 |Metrics age:11.4 length:0.52 ctr:0.0752
|Article id=a110x398 topic=t2 source=s2 tag0=w316 tag1=w4 tag2=w0 tag3=w86 |Metrics age:18.7 length:0.762 ctr:0.0791
|Article id=a110x1925 topic=t11 source=s2 tag0=w3 tag1=w1 tag2=w5 tag3=w2186 |Metrics age:26.5 length:0.957 ctr:0.0783

shared |User segment=g0 country=c61 id=u110x5842 read0=w19 read1=w2 read2=w79 read3=w2901 read4=w9 read5=w210 read6=w0 e0:0.6569 e1:-0.5312 e2:0.6863 e3:-0.0227 |Visit device=d2 hour=h8 weekday=w2 referrer=r7
|Article id=a110x1781 topic=t2 source=s0 tag0=w7 tag1=w1249 tag2=w12 tag3=w0 |Metrics age:38.1 length:0.398 ctr:0.0406
|Article id=a110x1203 topic=t6 source=s2 tag0=w584 tag1=w4 tag2=w2168 tag3=w281 |Metrics age:3.5 length:0.532 ctr:0.0734
|Article id=a110x1678 topic=t6 source=s7 tag0=w5 tag1=w11 tag2=w2818 tag3=w10 |Metrics age:47 length:0.038 ctr:0.0416
|Article id=a110x1980 topic=t2 source=s42 tag0=w0 tag1=w118 tag2=w1716 tag3=w2342 |Metrics age:42.9 length:0.318 ctr:0.0696
|Article id=a110x925 topic=t8 source=s1 tag0=w30 tag1=w5 tag2=w2794 tag3=w9 |Metrics age:11.9 length:0.458 ctr:0.0664
|Article id=a110x649 topic=t9 source=s30 tag0=w396 tag1=w9 tag2=w38 tag3=w712 |Metrics age:42.9 length:0.195 ctr:0.0599
|Article id=a110x375 topic=t3 source=s5 tag0=w447 tag1=w2084 tag2=w96 tag3=w3 |Metrics age:8.3 length:0.849 ctr:0.0597
|Article id=a110x185 topic=t1 source=s13 tag0=w124 tag1=w602 tag2=w1401 tag3=w17 |Metrics age:47.3 length:0.818 ctr:0.0935
0:0:0.525 |Article id=a110x225 topic=t0 source=s38 tag0=w1004 tag1=w27 tag2=w34 tag3=w361 |Metrics age:40.3 length:0.953 ctr:0.0995
|Article id=a110x307 topic=t11 source=s3 tag0=w670 tag1=w1125 tag2=w1141 tag3=w8 |Metrics age:28.7 length:0.264 ctr:0.0564
|Article id=a110x1062 topic=t1 source=s11 tag0=w1362 tag1=w4 tag2=w95 tag3=w1332 |Metrics age:1.2 length:0.523 ctr:0.0485
|Article id=a110x32 topic=t10 source=s1 tag0=w8 tag1=w2 tag2=w107 tag3=w6 |Metrics age:0.2 length:0.608 ctr:0.0111
|Article id=a110x1943 topic=t5 source=s0 tag0=w0 tag1=w29 tag2=w1731 tag3=w8 |Metrics age:15.4 length:0.708 ctr:0.035
|Article id=a110x477 topic=t8 source=s26 tag0=w4 tag1=w3 tag2=w7 tag3=w251 |Metrics age:5.5 length:0.859 ctr:0.0408
|Article id=a110x1506 topic=t9 source=s17 tag0=w2 tag1=w3 tag2=w91 tag3=w569 |Metrics age:23.8 length:0.375 ctr:0.0089
|Article id=a110x431 topic=t0 source=s1 tag0=w9 tag1=w47 tag2=w522 tag3=w1 |Metrics age:42.5 length:0.264 ctr:0.0356
|Article id=a110x1603 topic=t8 source=s4 tag0=w0 tag1=w178 tag2=w72 tag3=w11 |Metrics age:24.5 length:0.944 ctr:0.011
|Article id=a110x1890 topic=t0 source=s33 tag0=w854 tag1=w383 tag2=w193 tag3=w13 |Metrics age:4.6 length:0.33 ctr:0.0114
|Article id=a110x1159 topic=t9 source=s24 tag0=w169 tag1=w421 tag2=w25 tag3=w0 |Metrics age:27.5 length:0.63 ctr:0.0845
|Article id=a110x491 topic=t7 source=s2 tag0=w630 tag1=w246 tag2=w142 tag3=w4 |Metrics age:30.9 length:0.807 ctr:0.0018

shared |User segment=g3 country=c1 id=u110x3 read0=w32 read1=w20 read2=w8 read3=w4 read4=w12 read5=w2439 read6=w1029 e0:1.5194 e1:-0.1516 e2:-0.0967 e3:-0.9572 |Visit device=d1 hour=h5 weekday=w4 referrer=r12
|Article id=a110x315 topic=t7 source=s15 tag0=w76 tag1=w47 tag2=w998 tag3=w1 |Metrics age:39 length:0.347 ctr:0.0736
|Article id=a110x807 topic=t7 source=s20 tag0=w1 tag1=w1921 tag2=w1 tag3=w269 |Metrics age:28.8 length:0.589 ctr:0.0996
|Article id=a110x1272 topic=t5 source=s0 tag0=w95 tag1=w1922 tag2=w6 tag3=w3 |Metrics age:1.9 length:0.733 ctr:0.0563
|Article id=a110x820 topic=t5 source=s20 tag0=w2 tag1=w115 tag2=w16 tag3=w882 |Metrics age:10.9 length:0.246 ctr:0.0568
|Article id=a110x1371 topic=t4 source=s0 tag0=w48 tag1=w0 tag2=w410 tag3=w229 |Metrics age:24.3 length:0.895 ctr:0.0829
|Article id=a110x1703 topic=t9 source=s56 tag0=w229 tag1=w52 tag2=w1 tag3=w102 |Metrics age:29.6 length:0.483 ctr:0.0115
|Article id=a110x70 topic=t5 source=s0 tag0=w193 tag1=w200 tag2=w21 tag3=w2440 |Metrics age:18.3 length:0.156 ctr:0.0204
|Article id=a110x597 topic=t8 source=s2 tag0=w1 tag1=w2 tag2=w9 tag3=w1 |Metrics age:7.9 length:0.065 ctr:0.0026
|Article id=a110x1488 topic=t9 source=s47 tag0=w83 tag1=w289 tag2=w4 tag3=w0 |Metrics age:41.6 length:0.909 ctr:0.0357
|Article id=a110x1165 topic=t11 source=s0 tag0=w2959 tag1=w2730 tag2=w7 tag3=w258 |Metrics age:5.5 length:0.358 ctr:0.0257
|Article id=a110x373 topic=t0 source=s1 tag0=w0 tag1=w13 tag2=w278 tag3=w34 |Metrics age:44.2 length:0.444 ctr:0.0513
|Article id=a110x1725 topic=t1 source=s54 tag0=w9 tag1=w431 tag2=w0 tag3=w30 |Metrics age:22.9 length:1.009 ctr:0.0172
0:0:0.025 |Article id=a110x1759 topic=t6 source=s0 tag0=w5 tag1=w162 tag2=w0 tag3=w234 |Metrics age:17.1 length:0.929 ctr:0.0803
|Article id=a110x320 topic=t3 source=s1 tag0=w1486 tag1=w788 tag2=w187 tag3=w3 |Metrics age:9.1 length:0.952 ctr:0.0831
|Article id=a110x943 topic=t10 source=s0 tag0=w2368 tag1=w13 tag2=w3 tag3=w4 |Metrics age:38 length:0.175 ctr:0.0577
|Article id=a110x821 topic=t5 source=s4 tag0=w78 tag1=w8 tag2=w18 tag3=w2181 |Metrics age:1.6 length:0.116 ctr:0.0587
|Article id=a110x1124 topic=t3 source=s1 tag0=w2 tag1=w529 tag2=w1045 tag3=w7 |Metrics age:38.3 length:0.025 ctr:0.0755
|Article id=a110x402 topic=t10 source=s5 tag0=w0 tag1=w80 tag2=w100 tag3=w6 |Metrics age:18.2 length:0.017 ctr:0.0024
|Article id=a110x1459 topic=t3 source=s42 tag0=w708 tag1=w0 tag2=w48 tag3=w2003 |Metrics age:4.1 length:0.624 ctr:0.0174
|Article id=a110x472 topic=t6 source=s5 tag0=w2004 tag1=w5 tag2=w3 tag3=w0 |Metrics age:6.6 length:0.24 ctr:0.0805

shared |User segment=g5 country=c0 id=u110x15 read0=w1888 read1=w2 read2=w6 read3=w5 read4=w7 read5=w6 read6=w964 e0:-1.5471 e1:1.221 e2:0.7358 e3:0.7738 |Visit device=d2 hour=h15 weekday=w6 referrer=r6
|Article id=a110x271 topic=t3 source=s20 tag0=w1374 tag1=w356 tag2=w7 tag3=w51 |Metrics age:42.8 length:0.737 ctr:0.0788
|Article id=a110x685 topic=t0 source=s34 tag0=w10 tag1=w0 tag2=w4 tag3=w70 |Metrics age:28.4 length:0.469 ctr:0.0198
|Article id=a110x926 topic=t8 source=s25 tag0=w64 tag1=w5 tag2=w1375 tag3=w10 |Metrics age:37.4 length:0.478 ctr:0.0249
|Article id=a110x164 topic=t6 source=s23 tag0=w2452 tag1=w7 tag2=w10 tag3=w3 |Metrics age:30.6 length:0.204 ctr:0.0834
|Article id=a110x296 topic=t8 source=s14 tag0=w147 tag1=w1 tag2=w2 tag3=w6 |Metrics age:43.8 length ctr:0.025
|Article id=a110x1637 topic=t2 source=s16 tag0=w43 tag1=w12 tag2=w83 tag3=w11 |Metrics age:3.4 length:0.868 ctr:0.0572
|Article id=a110x1742 topic=t3 source=s48 tag0=w117 tag1=w5 tag2=w12 tag3=w61 |Metrics age:29.2 length:0.528 ctr:0.0185
|Article id=a110x233 topic=t7 source=s3 tag0=w304 tag1=w1293 tag2=w1 tag3=w1166 |Metrics age:16.6 length:0.862 ctr:0.0572
|Article id=a110x192 topic=t8 source=s43 tag0=w6 tag1=w1 tag2=w68 tag3=w67 |Metrics age:38.1 length:0.704 ctr:0.073
|Article id=a110x148 topic=t10 source=s9 tag0=w135 tag1=w256 tag2=w1811 tag3=w11 |Metrics age:12.8 length:0.016 ctr:0.041
|Article id=a110x684 topic=t2 source=s5 tag0=w10 tag1=w40 tag2=w267 tag3=w3 |Metrics age:36.2 length:0.702 ctr:0.0993
|Article id=a110x28 topic=t9 source=s0 tag0=w960 tag1=w1 tag2=w8 tag3=w1 |Metrics age:15.9 length:0.77 ctr:0.0877
|Article id=a110x709 topic=t4 source=s34 tag0=w0 tag1=w144 tag2=w714 tag3=w2 |Metrics age:23.2 length:0.18 ctr:0.0157
|Article id=a110x1033 topic=t4 source=s1 tag0=w18 tag1=w7 tag2=w10 tag3=w2716 |Metrics age:6.3 length:0.559 ctr:0.0447
|Article id=a110x1805 topic=t6 source=s42 tag0=w995 tag1=w7 tag2=w1628 tag3=w1657 |Metrics age:40.3 length:0.894 ctr:0.0777
0:0:0.025 |Article id=a110x1355 topic=t2 source=s31 tag0=w14 tag1=w1296 tag2=w0 tag3=w78 |Metrics age:47.7 length:0.666 ctr:0.0437
|Article id=a110x550 topic=t7 source=s7 tag0=w0 tag1=w11 tag2=w0 tag3=w8 |Metrics age:6 length:0.837 ctr:0.0675
|Article id=a110x780 topic=t11 source=s0 tag0=w1 tag1=w0 tag2=w6 tag3=w1 |Metrics age:27.5 length:0.534 ctr:0.0067
|Article id=a110x1990 topic=t11 source=s12 tag0=w49 tag1=w206 tag2=w28 tag3=w57 |Metrics age:19.9 length:0.112 ctr:0.0525
|Article id=a110x1082 topic=t9 source=s1 tag0=w778 tag1=w54 tag2=w1171 tag3=w85 |Metrics age:42.5 length:0.463 ctr:0.0408

shared |User segment=g1 country=c0 id=u110x793 read0=w1764 read1=w1184 read2=w290 read3=w2904 read4=w1566 read5=w0 read6=w3 e0:2.4488 e1:-0.5048 e2:0.2012 e3:0.1033 |Visit device=d1 hour=h17 weekday=w2 referrer=r9
|Article id=a110x46 topic=t10 source=s24 tag0=w149 tag1=w225 tag2=w0 tag3=w186 |Metrics age:13.1 length:0.64 ctr:0.0406
|Article id=a110x1175 topic=t5 source=s0 tag0=w7 tag1=w4 tag2=w14 tag3=w7 |Metrics age:10.6 length:0.631 ctr:0.0684
|Article id=a110x315 topic=t7 source=s15 tag0=w76 tag1=w47 tag2=w998 tag3=w1 |Metrics age:39 length:0.347 ctr:0.0736
|Article id=a110x1440 topic=t4 source=s1 tag0=w104 tag1=w2 tag2=w124 tag3=w2 |Metrics age:47.8 length:0.221 ctr:0.0508
|Article id=a110x579 topic=t8 source=s32 tag0=w2526 tag1=w7 tag2=w0 tag3=w40 |Metrics age:24.8 length:0.518 ctr:0.0648
0:0:0.525 |Article id=a110x50 topic=t5 source=s2 tag0=w1 tag1=w332 tag2=w16 tag3=w35 |Metrics age:37.3 length:0.736 ctr:0.0916
|Article id=a110x1208 topic=t3 source=s12 tag0=w1 tag1=w280 tag2=w555 tag3=w3 |Metrics age:21.2 length:0.211 ctr:0.0355
|Article id=a110x682 topic=t10 source=s2 tag0=w524 tag1=w2145 tag2=w68 tag3=w12 |Metrics age:0.9 length:0.78 ctr:0.0413
|Article id=a110x218 topic=t9 source=s48 tag0=w97 tag1=w1884 tag2=w142 tag3=w34 |Metrics age:23 length:0.16 ctr:0.0674
|Article id=a110x1884 topic=t9 source=s39 tag0=w533 tag1=w8 tag2=w1088 tag3=w2627 |Metrics age:25.6 length:0.673 ctr:0.056
|Article id=a110x1274 topic=t0 source=s1 tag0=w2 tag1=w1211 tag2=w4 tag3=w29 |Metrics age:10 length:0.222 ctr:0.0692
|Article id=a110x1696 topic=t3 source=s0 tag0=w23 tag1=w0 tag2=w8 tag3=w0 |Metrics age:11.5 length:0.2 ctr:0.0413
|Article id=a110x270 topic=t0 source=s7 tag0=w0 tag1=w217 tag2=w7 tag3=w209 |Metrics age:12 length:0.315 ctr:0.0309
|Article id=a110x1353 topic=t2 source=s3 tag0=w17 tag1=w380 tag2=w1 tag3=w11 |Metrics age:12.7 length:0.341 ctr:0.0838
|Article id=a110x865 topic=t2 source=s40 tag0=w11 tag1=w34 tag2=w264 tag3=w2 |Metrics age:34 length:0.66 ctr:0.0906
|Article id=a110x1350 topic=t1 source=s0 tag0=w25 tag1=w460 tag2=w275 tag3=w13 |Metrics age:37.5 length:0.11 ctr:0.0439
|Article id=a110x585 topic=t6 source=s35 tag0=w1 tag1=w23 tag2=w2 tag3=w4 |Metrics age:0.9 length:0.612 ctr:0.0458
|Article id=a110x1277 topic=t7 source=s42 tag0=w12 tag1=w312 tag2=w2 tag3=w3 |Metrics age:10 length:0.966 ctr:0.0524
|Article id=a110x570 topic=t4 source=s4 tag0=w88 tag1=w72 tag2=w0 tag3=w49 |Metrics age:43 length:0.828 ctr:0.0245
|Article id=a110x1909 topic=t5 source=s11 tag0=w31 tag1=w9 tag2=w1659 tag3=w5 |Metrics age:41.6 length:0.995 ctr:0.0081

shared |User segment=g6 country=c98 id=u110x8 read0=w236 read1=w131 read2=w1442 read3=w5 read4=w628 read5=w11 read6=w0 e0:-2.5543 e1:-0.2611 e2:-0.5416 e3:-0.5809 |Visit device=d2 hour=h19 weekday=w2 referrer=r2
|Article id=a110x250 topic=t2 source=s0 tag0=w3 tag1=w1981 tag2=w1 tag3=w578 |Metrics age:47.9 length:0.573 ctr:0.0145
|Article id=a110x6 topic=t3 source=s0 tag0=w3 tag1=w3 tag2=w93 tag3=w527 |Metrics age:25.1 length:0.507 ctr:0.0398
|Article id=a110x26 topic=t11 source=s1 tag0=w142 tag1=w2494 tag2=w1026 tag3=w1870 |Metrics age:22.9 length:0.751 ctr:0.0394
|Article id=a110x1448 topic=t4 source=s0 tag0=w1 tag1=w5 tag2=w329 tag3=w19 |Metrics age:6.2 length:0.317 ctr:0.0253
|Article id=a110x572 topic=t5 source=s19 tag0=w6 tag1=w10 tag2=w20 tag3=w385 |Metrics age:30.4 length:0.547 ctr:0.0786
|Article id=a110x371 topic=t1 source=s4 tag0=w0 tag1=w132 tag2=w902 tag3=w1 |Metrics age:23.8 length:0.647 ctr:0.0448
|Article id=a110x1374 topic=t0 source=s14 tag0=w26 tag1=w6 tag2=w330 tag3=w1 |Metrics age:31 length:0.257 ctr:0.0683
|Article id=a110x993 topic=t2 source=s1 tag0=w0 tag1=w169 tag2=w16 tag3=w10 |Metrics age:32.1 length:0.537 ctr:0.0315
|Article id=a110x216 topic=t3 source=s1 tag0=w1381 tag1=w12 tag2=w26 tag3=w0 |Metrics age:43.6 length:0.255 ctr:0.0664
|Article id=a110x824 topic=t3 source=s29 tag0=w579 tag1=w0 tag2=w20 tag3=w832 |Metrics age:44.7 length:0.547 ctr:0.0288
|Article id=a110x513 topic=t7 source=s0 tag0=w571 tag1=w3 tag2=w2970 tag3=w0 |Metrics age:23.3 length:0.307 ctr:0.0118
|Article id=a110x1824 topic=t10 source=s3 tag0=w93 tag1=w5 tag2=w1300 tag3=w1290 |Metrics age:37.3 length:0.01 ctr:0.0715
|Article id=a110x1999 topic=t5 source=s11 tag0=w36 tag1=w1072 tag2=w5 tag3=w79 |Metrics age:16.2 length:1.008 ctr:0.0206
|Article id=a110x604 topic=t8 source=s12 tag0=w2106 tag1=w19 tag2=w8 tag3=w2208 |Metrics age:28.7 length:0.359 ctr:0.0476
|Article id=a110x1840 topic=t5 source=s45 tag0=w2640 tag1=w81 tag2=w790 tag3=w729 |Metrics age:43.3 length:0.458 ctr:0.06
|Article id=a110x981 topic=t0 source=s19 tag0=w46 tag1=w1786 tag2=w60 tag3=w79 |Metrics age:20.1 length:0.739 ctr:0.0608
|Article id=a110x406 topic=t7 source=s29 tag0=w11 tag1=w2917 tag2=w20 tag3=w19 |Metrics age:15.5 length:0.936 ctr:0.0212
0:0:0.525 |Article id=a110x608 topic=t7 source=s13 tag0=w210 tag1=w7 tag2=w138 tag3=w6 |Metrics age:2.3 length:0.87 ctr:0.0801
|Article id=a110x1302 topic=t1 source=s0 tag0=w1322 tag1=w498 tag2=w15 tag3=w1 |Metrics age:40.1 length:0.888 ctr:0.0047
|Article id=a110x1979 topic=t1 source=s10 tag0=w3 tag1=w202 tag2=w1734 tag3=w2578 |Metrics age:20.2 length:0.104 ctr:0.0446

shared |User segment=g0 country=c59 id=u110x26861 read0=w51 read1=w20 read2=w40 read3=w7 read4=w991 read5=w26 read6=w74 e0:-1.0051 e1:0.9321 e2:-0.4079 e3:-1.0146 |Visit device=d0 hour=h7 weekday=w6 referrer=r0
|Article id=a110x1346 topic=t1 source=s1 tag0=w19 tag1=w467 tag2=w4 tag3=w488 |Metrics age:24.6 length:0.599 ctr:0.0516
|Article id=a110x290 topic=t2 source=s32 tag0=w10 tag1=w2 tag2=w383 tag3=w9 |Metrics age:5.4 length:0.023 ctr:0.0247
|Article id=a110x996 topic=t8 source=s31 tag0=w17 tag1=w0 tag2=w1 tag3=w36 |Metrics age:9.8 length:0.872 ctr:0.0826
|Article id=a110x692 topic=t7 source=s0 tag0=w2517 tag1=w111 tag2=w3 tag3=w1 |Metrics age:12.4 length:0.687 ctr:0.042
|Article id=a110x1883 topic=t4 source=s0 tag0=w480 tag1=w587 tag2=w1273 tag3=w149 |Metrics age:24.4 length:0.954 ctr:0.0088
|Article id=a110x1343 topic=t2 source=s17 tag0=w2 tag1=w0 tag2=w0 tag3=w1 |Metrics age:11.3 length:0.771 ctr:0.0991
|Article id=a110x1958 topic=t11 source=s41 tag0=w0 tag1=w2 tag2=w64 tag3=w0 |Metrics age:15.7 length:0.803 ctr:0.004
|Article id=a110x1868 topic=t7 source=s0 tag0=w0 tag1=w23 tag2=w31 tag3=w89 |Metrics age:39 length:0.755 ctr:0.084
|Article id=a110x787 topic=t4 source=s6 tag0=w26 tag1=w31 tag2=w1 tag3=w1239 |Metrics age:37.6 length:0.447 ctr:0.0368
|Article id=a110x770 topic=t7 source=s3 tag0=w0 tag1=w3 tag2=w523 tag3=w2686 |Metrics age:3.8 length:0.803 ctr:0.0386
|Article id=a110x1387 topic=t5 source=s2 tag0=w9 tag1=w149 tag2=w2810 tag3=w96 |Metrics age:5.7 length:0.785 ctr:0.0229
|Article id=a110x348 topic=t6 source=s13 tag0=w377 tag1=w2 tag2=w8 tag3=w91 |Metrics age:11 length:0.208 ctr:0.0807
|Article id=a110x214 topic=t7 source=s22 tag0=w0 tag1=w4 tag2=w0 tag3=w2711 |Metrics age:24.7 length:0.75 ctr:0.0389
|Article id=a110x30 topic=t6 source=s3 tag0=w22 tag1=w8 tag2=w2990 tag3=w30 |Metrics age:7.7 length:0.755 ctr:0.0438
|Article id=a110x61 topic=t7 source=s1 tag0=w360 tag1=w2888 tag2=w1315 tag3=w25 |Metrics age:34.8 length:0.66 ctr:0.0386
|Article id=a110x1332 topic=t11 source=s6 tag0=w361 tag1=w0 tag2=w142 tag3=w146 |Metrics age:1.1 length:0.785 ctr:0.0749
0:0:0.025 |Article id=a110x36 topic=t9 source=s51 tag0=w340 tag1=w92 tag2=w2 tag3=w22 |Metrics age:34.3 length:0.563 ctr:0.0086
|Article id=a110x602 topic=t5 source=s0 tag0=w5 tag1=w171 tag2=w343 tag3=w72 |Metrics age:43.2 length:0.834 ctr:0.0732
|Article id=a110x1002 topic=t4 source=s2 tag0=w18 tag1=w16 tag2=w9 tag3=w1 |Metrics age:27.7 length:0.629 ctr:0.0185
|Article id=a110x1706 topic=t6 source=s1 tag0=w11 tag1=w13 tag2=w12 tag3=w1 |Metrics age:27.7 length:0.258 ctr:0.094

shared |User segment=g4 country=c58 id=u110x488 read0=w118 read1=w0 read2=w339 read3=w49 read4=w0 read5=w0 read6=w301 e0:-1.764 e1:0.7835 e2:2.2497 e3:1.1646 |Visit device=d1 hour=h4 weekday=w0 referrer=r0
0:0:0.525 |Article id=a110x265 topic=t6 source=s11 tag0=w482 tag1=w87 tag2=w59 tag3=w1 |Metrics age:21.2 length:0.779 ctr:0.1008
|Article id=a110x227 topic=t5 source=s19 tag0=w61 tag1=w4 tag2=w346 tag3=w0 |Metrics age:45 length:0.712 ctr:0.0205
|Article id=a110x1106 topic=t11 source=s12 tag0=w27 tag1=w64 tag2=w1946 tag3=w1743 |Metrics age:9.3 length:0.885 ctr:0.0159
|Article id=a110x580 topic=t4 source=s50 tag0=w1176 tag1=w18 tag2=w1987 tag3=w12 |Metrics age:40.2 length:0.11 ctr:0.063
|Article id=a110x1541 topic=t7 source=s17 tag0=w185 tag1=w0 tag2=w79 tag3=w1986 |Metrics age:23.5 length:0.465 ctr:0.0104
|Article id=a110x1780 topic=t0 source=s25 tag0=w0 tag1=w2660 tag2=w12 tag3=w14 |Metrics age:4.4 length:0.801 ctr:0.0829
|Article id=a110x385 topic=t2 source=s14 tag0=w266 tag1=w136 tag2=w1785 tag3=w2784 |Metrics age:9.6 length:0.125 ctr:0.0498
|Article id=a110x998 topic=t0 source=s1 tag0=w56 tag1=w323 tag2=w13 tag3=w9 |Metrics age:6.5 length:0.944 ctr:0.0149
|Article id=a110x912 topic=t6 source=s0 tag0=w1393 tag1=w0 tag2=w93 tag3=w973 |Metrics age:4 length:0.626 ctr:0.0745
|Article id=a110x1955 topic=t7 source=s6 tag0=w1846 tag1=w49 tag2=w0 tag3=w69 |Metrics age:7.7 length:0.022 ctr:0.1003
|Article id=a110x1393 topic=t2 source=s5 tag0=w0 tag1=w28 tag2=w283 tag3=w856 |Metrics age:15.9 length:0.744 ctr:0.0409
|Article id=a110x519 topic=t4 source=s16 tag0=w17 tag1=w5 tag2=w222 tag3=w29 |Metrics age:36.9 length:0.391 ctr:0.093
|Article id=a110x1292 topic=t11 source=s3 tag0=w0 tag1=w44 tag2=w274 tag3=w378 |Metrics age:44.3 length:0.882 ctr:0.0204
|Article id=a110x1390 topic=t9 source=s6 tag0=w9 tag1=w0 tag2=w6 tag3=w99 |Metrics age:31.2 length:0.043 ctr:0.087
|Article id=a110x19 topic=t7 source=s3 tag0=w98 tag1=w2534 tag2=w101 tag3=w1257 |Metrics age:0.2 length:0.814 ctr:0.0678
|Article id=a110x254 topic=t6 source=s3 tag0=w118 tag1=w0 tag2=w565 tag3=w1763 |Metrics age:37.6 length:0.18 ctr:0.0075
|Article id=a110x1354 topic=t10 source=s50 tag0=w8 tag1=w342 tag2=w5 tag3=w109 |Metrics age:38.7 length:0.443 ctr:0.0022
|Article id=a110x1666 topic=t10 source=s0 tag0=w0 tag1=w941 tag2=w3 tag3=w57 |Metrics age:25.5 length:0.318 ctr:0.0802
|Article id=a110x110 topic=t4 source=s43 tag0=w60 tag1=w1 tag2=w84 tag3=w137 |Metrics age:11.8 length:0.951 ctr:0.0828
|Article id=a110x622 topic=t1 source=s2 tag0=w1 tag1=w971 tag2=w0 tag3=w3 |Metrics age:44.3 length:0.132 ctr:0.0825

shared |User segment=g1 country=c58 id=u110x2 read0=w2 read1=w0 read2=w76 read3=w306 read4=w55 read5=w3 read6=w481 e0:0.8455 e1:0.4261 e2:0.5933 e3:0.268 |Visit device=d2 hour=h1 weekday=w5 referrer=r5
|Article id=a110x397 topic=t2 source=s57 tag0=w25 tag1=w1401 tag2=w183 tag3=w1535 |Metrics age:45.3 length:0.499 ctr:0.0834
|Article id=a110x407 topic=t7 source=s10 tag0=w1667 tag1=w27 tag2=w3 tag3=w1441 |Metrics age:44.7 length:0.258 ctr:0.0913
|Article id=a110x223 topic=t11 source=s0 tag0=w19 tag1=w4 tag2=w1259 tag3=w92 |Metrics age:16 length:0.802 ctr:0.0671
|Article id=a110x1493 topic=t1 source=s55 tag0=w5 tag1=w316 tag2=w1040 tag3=w0 |Metrics age:0.8 length:0.48 ctr:0.0868
|Article id=a110x434 topic=t10 source=s28 tag0=w4 tag1=w6 tag2=w7 tag3=w800 |Metrics age:12.7 length:0.55 ctr:0.0679
|Article id=a110x1882 topic=t11 source=s25 tag0=w7 tag1=w1702 tag2=w2146 tag3=w96 |Metrics age:34.6 length:0.447 ctr:0.0719
|Article id=a110x1346 topic=t1 source=s1 tag0=w19 tag1=w467 tag2=w4 tag3=w488 |Metrics age:24.6 length:0.599 ctr:0.0516
|Article id=a110x211 topic=t6 source=s35 tag0=w75 tag1=w6 tag2=w1 tag3=w1840 |Metrics age:29.4 length:0.597 ctr:0.0563
0:0:0.525 |Article id=a110x852 topic=t3 source=s36 tag0=w2 tag1=w1473 tag2=w718 tag3=w2857 |Metrics age:9.1 length:0.084 ctr:0.0933
|Article id=a110x1696 topic=t3 source=s0 tag0=w23 tag1=w0 tag2=w8 tag3=w0 |Metrics age:11.5 length:0.2 ctr:0.0413
|Article id=a110x1098 topic=t8 source=s6 tag0=w1936 tag1=w1741 tag2=w44 tag3=w141 |Metrics age:0.1 length:0.051 ctr:0.0121
|Article id=a110x722 topic=t10 source=s10 tag0=w232 tag1=w2 tag2=w190 tag3=w3 |Metrics age:27.7 length:0.889 ctr:0.0128
|Article id=a110x953 topic=t6 source=s0 tag0=w20 tag1=w2798 tag2=w1933 tag3=w10 |Metrics age:5.1 length:0.43 ctr:0.0223
|Article id=a110x429 topic=t3 source=s17 tag0=w0 tag1=w12 tag2=w865 tag3=w49 |Metrics age:29.6 length:0.126 ctr:0.0248
|Article id=a110x1158 topic=t11 source=s5 tag0=w0 tag1=w15 tag2=w3 tag3=w31 |Metrics age:44 length:0.233 ctr:0.0153
|Article id=a110x1557 topic=t7 source=s56 tag0=w306 tag1=w5 tag2=w967 tag3=w392 |Metrics age:47.7 length:0.742 ctr:0.0572
|Article id=a110x1712 topic=t10 source=s37 tag0=w1077 tag1=w915 tag2=w1049 tag3=w10 |Metrics age:21.4 length:0.957 ctr:0.0526
|Article id=a110x130 topic=t7 source=s3 tag0=w13 tag1=w1 tag2=w180 tag3=w849 |Metrics age:42.2 length:0.774 ctr:0.0444
|Article id=a110x19 topic=t7 source=s3 tag0=w98 tag1=w2534 tag2=w101 tag3=w1257 |Metrics age:0.2 length:0.814 ctr:0.0678
|Article id=a110x1031 topic=t2 source=s3 tag0=w97 tag1=w15 tag2=w56 tag3=w3 |Metrics age:5.8 length:0.722 ctr:0.0365

shared |User segment=g2 country=c1 id=u110x506 read0=w323 read1=w3 read2=w1 read3=w389 read4=w53 read5=w0 read6=w619 e0:0.3427 e1:0.2475 e2:0.7262 e3:0.8222 |Visit device=d1 hour=h15 weekday=w6 referrer=r2
|Article id=a110x34 topic=t2 source=s20 tag0=w21 tag1=w5 tag2=w2096 tag3=w69 |Metrics age:17.4 length:0.499 ctr:0.005
|Article id=a110x1367 topic=t0 source=s47 tag0=w2 tag1=w168 tag2=w209 tag3=w3 |Metrics age:0.4 length:0.145 ctr:0.0834
|Article id=a110x392 topic=t6 source=s1 tag0=w2 tag1=w1778 tag2=w1353 tag3=w128 |Metrics age:25.1 length:0.106 ctr:0.0708
|Article id=a110x1574 topic=t3 source=s33 tag0=w629 tag1=w163 tag2=w646 tag3=w2 |Metrics age:0.9 length:0.625 ctr:0.0648
|Article id=a110x481 topic=t0 source=s9 tag0=w247 tag1=w14 tag2=w2 tag3=w0 |Metrics age:20.3 length:0.952 ctr:0.0629
|Article id=a110x1465 topic=t3 source=s0 tag0=w3 tag1=w306 tag2=w15 tag3=w1549 |Metrics age:26.3 length:0.251 ctr:0.0193
|Article id=a110x187 topic=t8 source=s37 tag0=w1004 tag1=w1 tag2=w548 tag3=w110 |Metrics age:1.7 length:0.05 ctr:0.0986
|Article id=a110x711 topic=t3 source=s26 tag0=w218 tag1=w254 tag2=w16 tag3=w62 |Metrics age:2.9 length:0.926 ctr:0.012
|Article id=a110x1238 topic=t4 source=s13 tag0=w5 tag1=w1117 tag2=w1019 tag3=w138 |Metrics age:5 length:0.441 ctr:0.0821
|Article id=a110x1179 topic=t8 source=s0 tag0=w17 tag1=w118 tag2=w11 tag3=w25 |Metrics age:42.4 length:0.332 ctr:0.0283
|Article id=a110x1345 topic=t10 source=s11 tag0=w5 tag1=w924 tag2=w57 tag3=w576 |Metrics age:19.5 length:0.491 ctr:0.0428
|Article id=a110x1124 topic=t3 source=s1 tag0=w2 tag1=w529 tag2=w1045 tag3=w7 |Metrics age:38.3 length:0.025 ctr:0.0755
|Article id=a110x1865 topic=t3 source=s1 tag0=w26 tag1=w129 tag2=w157 tag3=w46 |Metrics age:36.4 length:0.73 ctr:0.0568
0:0:0.525 |Article id=a110x225 topic=t0 source=s38 tag0=w1004 tag1=w27 tag2=w34 tag3=w361 |Metrics age:40.3 length:0.953 ctr:0.0995
|Article id=a110x1421 topic=t7 source=s3 tag0=w760 tag1=w822 tag2=w16 tag3=w2 |Metrics age:36.5 length:0.586 ctr:0.0342
|Article id=a110x1864 topic=t2 source=s5 tag0=w477 tag1=w10 tag2=w1 tag3=w1051 |Metrics age:9.4 length:0.891 ctr:0.037
|Article id=a110x1860 topic=t5 source=s2 tag0=w114 tag1=w558 tag2=w869 tag3=w2 |Metrics age:23.4 length:0.558 ctr:0.0668
|Article id=a110x865 topic=t2 source=s40 tag0=w11 tag1=w34 tag2=w264 tag3=w2 |Metrics age:34 length:0.66 ctr:0.0906
|Article id=a110x604 topic=t8 source=s12 tag0=w2106 tag1=w19 tag2=w8 tag3=w2208 |Metrics age:28.7 length:0.359 ctr:0.0476
|Article id=a110x1711 topic=t9 source=s39 tag0=w0 tag1=w462 tag2=w48 tag3=w23 |Metrics age:7.2 length:0.904 ctr:0.0853

shared |User segment=g4 country=c74 id=u110x24640 read0=w0 read1=w0 read2=w346 read3=w0 read4=w872 read5=w292 read6=w493 e0:0.4097 e1:0.2086 e2:0.5641 e3:0.5448 |Visit device=d1 hour=h13 weekday=w4 referrer=r1
|Article id=a110x1422 topic=t2 source=s13 tag0=w0 tag1=w24 tag2=w48 tag3=w3 |Metrics age:39.7 length:0.498 ctr:0.0117
|Article id=a110x315 topic=t7 source=s15 tag0=w76 tag1=w47 tag2=w998 tag3=w1 |Metrics age:39 length:0.347 ctr:0.0736
|Article id=a110x1611 topic=t2 source=s54 tag0=w1971 tag1=w62 tag2=w1850 tag3=w748 |Metrics age:23.5 length:0.137 ctr:0.0525
|Article id=a110x477 topic=t8 source=s26 tag0=w4 tag1=w3 tag2=w7 tag3=w251 |Metrics age:5.5 length:0.859 ctr:0.0408
|Article id=a110x997 topic=t1 source=s0 tag0=w765 tag1=w7 tag2=w106 tag3=w19 |Metrics age:6.9 length:0.248 ctr:0.0295
|Article id=a110x519 topic=t4 source=s16 tag0=w17 tag1=w5 tag2=w222 tag3=w29 |Metrics age:36.9 length:0.391 ctr:0.093
|Article id=a110x1473 topic=t7 source=s1 tag0=w28 tag1=w0 tag2=w86 tag3=w1301 |Metrics age:5.4 length:0.706 ctr:0.0541
|Article id=a110x1091 topic=t2 source=s18 tag0=w132 tag1=w5 tag2=w33 tag3=w23 |Metrics age:10.7 length:0.213 ctr:0.047
|Article id=a110x1339 topic=t5 source=s29 tag0=w161 tag1=w97 tag2=w0 tag3=w30 |Metrics age:4.1 length:0.114 ctr:0.072
|Article id=a110x1911 topic=t4 source=s1 tag0=w1 tag1=w246 tag2=w851 tag3=w66 |Metrics age:11.1 length:0.377 ctr:0.0558
|Article id=a110x1459 topic=t3 source=s42 tag0=w708 tag1=w0 tag2=w48 tag3=w2003 |Metrics age:4.1 length:0.624 ctr:0.0174
0:0:0.525 |Article id=a110x720 topic=t11 source=s2 tag0=w67 tag1=w13 tag2=w25 tag3=w48 |Metrics age:29 length:0.471 ctr:0.1004
|Article id=a110x53 topic=t10 source=s1 tag0=w2105 tag1=w92 tag2=w0 tag3=w13 |Metrics age:28.9 length:0.315 ctr:0.0265
|Article id=a110x1847 topic=t7 source=s14 tag0=w143 tag1=w1128 tag2=w0 tag3=w2 |Metrics age:46.7 length:0.591 ctr:0.0034
|Article id=a110x489 topic=t0 source=s5 tag0=w3 tag1=w18 tag2=w660 tag3=w48 |Metrics age:45.6 length:0.541 ctr:0.0573
|Article id=a110x886 topic=t9 source=s10 tag0=w235 tag1=w8 tag2=w322 tag3=w101 |Metrics age:4.4 length:0.264 ctr:0.0214
|Article id=a110x1919 topic=t10 source=s24 tag0=w16 tag1=w2531 tag2=w11 tag3=w0 |Metrics age:13.1 length:0.082 ctr:0.0113
|Article id=a110x1479 topic=t8 source=s20 tag0=w133 tag1=w1 tag2=w8 tag3=w2057 |Metrics age:34.6 length:0.34 ctr:0.0405
|Article id=a110x492 topic=t2 source=s9 tag0=w558 tag1=w1 tag2=w2 tag3=w244 |Metrics age:44.1 length:0.34 ctr:0.0587
|Article id=a110x1462 topic=t0 source=s56 tag0=w102 tag1=w324 tag2=w1956 tag3=w17 |Metrics age:46.1 length:0.414 ctr:0.0209

shared |User segment=g5 country=c83 id=u110x1306 read0=w0 read1=w6 read2=w4 read3=w1 read4=w0 read5=w9 read6=w0 e0:-0.4433 e1:-0.5303 e2:0.5329 e3:1.5173 |Visit device=d2 hour=h19 weekday=w3 referrer=r16
|Article id=a110x554 topic=t9 source=s4 tag0=w143 tag1=w278 tag2=w10 tag3=w10 |Metrics age:4.7 length:0.414 ctr:0.0427
|Article id=a110x1506 topic=t9 source=s17 tag0=w2 tag1=w3 tag2=w91 tag3=w569 |Metrics age:23.8 length:0.375 ctr:0.0089
|Article id=a110x883 topic=t2 source=s23 tag0=w30 tag1=w889 tag2=w10 tag3=w180 |Metrics age:19.8 length:0.302 ctr:0.0475
|Article id=a110x1695 topic=t11 source=s3 tag0=w0 tag1=w462 tag2=w2196 tag3=w276 |Metrics age:33.7 length:0.205 ctr:0.0361
|Article id=a110x12 topic=t11 source=s12 tag0=w620 tag1=w60 tag2=w185 tag3=w67 |Metrics age:36.4 length:0.264 ctr:0.0191
|Article id=a110x891 topic=t3 source=s0 tag0=w0 tag1=w118 tag2=w5 tag3=w38 |Metrics age:13.8 length:0.383 ctr:0.0048
|Article id=a110x672 topic=t8 source=s3 tag0=w200 tag1=w1461 tag2=w2702 tag3=w267 |Metrics age:40.6 length:0.143 ctr:0.0835
0:0:0.025 |Article id=a110x1974 topic=t4 source=s2 tag0=w31 tag1=w1768 tag2=w2027 tag3=w0 |Metrics age:19.1 length:0.633 ctr:0.0539
|Article id=a110x368 topic=t10 source=s22 tag0=w931 tag1=w6 tag2=w2242 tag3=w191 |Metrics age:34.6 length:0.407 ctr:0.0843
|Article id=a110x399 topic=t7 source=s15 tag0=w546 tag1=w1492 tag2=w178 tag3=w54 |Metrics age:44.8 length:0.38 ctr:0.0996
|Article id=a110x115 topic=t11 source=s2 tag0=w55 tag1=w0 tag2=w457 tag3=w1210 |Metrics age:29.7 length:0.833 ctr:0.0597
|Article id=a110x1235 topic=t7 source=s52 tag0=w1842 tag1=w204 tag2=w34 tag3=w188 |Metrics age:18 length:0.388 ctr:0.0852
|Article id=a110x149 topic=t10 source=s3 tag0=w5 tag1=w656 tag2=w97 tag3=w34 |Metrics age:6.8 length:0.705 ctr:0.0661
|Article id=a110x1225 topic=t4 source=s31 tag0=w181 tag1=w145 tag2=w10 tag3=w17 |Metrics age:47.4 length:0.421 ctr:0.0159
|Article id=a110x887 topic=t3 source=s49 tag0=w2 tag1=w224 tag2=w1 tag3=w7 |Metrics age:44.7 length:0.332 ctr:0.0992
|Article id=a110x753 topic=t9 source=s12 tag0=w435 tag1=w4 tag2=w1348 tag3=w11 |Metrics age:4.5 length:0.789 ctr:0.0211
|Article id=a110x415 topic=t1 source=s0 tag0=w7 tag1=w2 tag2=w0 tag3=w1 |Metrics age:35.3 length:0.882 ctr:0.0263
|Article id=a110x1149 topic=t4 source=s0 tag0=w1991 tag1=w981 tag2=w8 tag3=w3 |Metrics age:6.5 length:0.618 ctr:0.0493
|Article id=a110x1410 topic=t6 source=s0 tag0=w124 tag1=w362 tag2=w1 tag3=w154 |Metrics age:14.3 length:0.18 ctr:0.0791
|Article id=a110x1081 topic=t3 source=s46 tag0=w0 tag1=w50 tag2=w175 tag3=w1440 |Metrics age:46.6 length:0.645 ctr:0.0652

shared |User segment=g6 country=c1 id=u110x1 read0=w11 read1=w399 read2=w751 read3=w1305 read4=w18 read5=w825 read6=w230 e0:0.8112 e1:1.7822 e2:0.3282 e3:-0.509 |Visit device=d1 hour=h17 weekday=w1 referrer=r15
|Article id=a110x728 topic=t0 source=s1 tag0=w36 tag1=w158 tag2=w49 tag3=w1118 |Metrics age:38.8 length:0.543 ctr:0.0086
|Article id=a110x341 topic=t4 source=s8 tag0=w2 tag1=w19 tag2=w124 tag3=w0 |Metrics age:8.1 length:0.915 ctr:0.0971
|Article id=a110x1122 topic=t6 source=s2 tag0=w1 tag1=w1728 tag2=w1 tag3=w848 |Metrics age:41.6 length:0.161 ctr:0.0446
|Article id=a110x88 topic=t6 source=s0 tag0=w505 tag1=w912 tag2=w504 tag3=w185 |Metrics age:15.9 length:0.334 ctr:0.091
0:-1:0.025 |Article id=a110x1422 topic=t2 source=s13 tag0=w0 tag1=w24 tag2=w48 tag3=w3 |Metrics age:39.7 length:0.498 ctr:0.0117
|Article id=a110x238 topic=t10 source=s15 tag0=w1 tag1=w2441 tag2=w9 tag3=w2 |Metrics age:34.9 length:0.521 ctr:0.0035
|Article id=a110x751 topic=t5 source=s4 tag0=w3 tag1=w17 tag2=w1037 tag3=w0 |Metrics age:12.6 length:0.669 ctr:0.0141
|Article id=a110x1140 topic=t6 source=s2 tag0=w3 tag1=w71 tag2=w91 tag3=w96 |Metrics age:4.5 length:0.068 ctr:0.0689
|Article id=a110x636 topic=t7 source=s3 tag0=w32 tag1=w150 tag2=w14 tag3=w120 |Metrics age:29 length:0.469 ctr:0.0322
|Article id=a110x1687 topic=t0 source=s14 tag0=w207 tag1=w6 tag2=w8 tag3=w277 |Metrics age:17.8 length:0.925 ctr:0.0633
|Article id=a110x139 topic=t9 source=s49 tag0=w1 tag1=w7 tag2=w262 tag3=w46 |Metrics age:4.6 length:0.487 ctr:0.0781
|Article id=a110x947 topic=t11 source=s54 tag0=w17 tag1=w12 tag2=w41 tag3=w1747 |Metrics age:28.4 length:0.583 ctr:0.0387
|Article id=a110x1990 topic=t11 source=s12 tag0=w49 tag1=w206 tag2=w28 tag3=w57 |Metrics age:19.9 length:0.112 ctr:0.0525
|Article id=a110x1715 topic=t0 source=s2 tag0=w41 tag1=w1255 tag2=w44 tag3=w1370 |Metrics age:40.4 length:0.11 ctr:0.0182
|Article id=a110x1490 topic=t3 source=s0 tag0=w2698 tag1=w34 tag2=w58 tag3=w4 |Metrics age:23.7 length:0.993 ctr:0.0899
|Article id=a110x1873 topic=t3 source=s0 tag0=w9 tag1=w741 tag2=w3 tag3=w87 |Metrics age:2.7 length:0.046 ctr:0.0176
|Article id=a110x908 topic=t2 source=s2 tag0=w232 tag1=w242 tag2=w51 tag3=w816 |Metrics age:34.2 length:0.139 ctr:0.0707
|Article id=a110x922 topic=t4 source=s3 tag0=w4 tag1=w1 tag2=w40 tag3=w1092 |Metrics age:37.2 length:0.22 ctr:0.0855
|Article id=a110x1390 topic=t9 source=s6 tag0=w9 tag1=w0 tag2=w6 tag3=w99 |Metrics age:31.2 length:0.043 ctr:0.087
|Article id=a110x1070 topic=t5 source=s7 tag0=w85 tag1=w0 tag2=w2981 tag3=w75 |Metrics age:3.1 length:0.527 ctr:0.0855

shared |User segment=g5 country=c62 id=u110x3 read0=w1 read1=w47 read2=w9 read3=w9 read4=w8 read5=w984 read6=w1224 e0:-0.48 e1:0.5083 e2:0.3181 e3:0.611 |Visit device=d1 hour=h15 weekday=w2 referrer=r3
|Article id=a110x1144 topic=t4 source=s9 tag0=w9 tag1=w36 tag2=w81 tag3=w98 |Metrics age:19.6 length:0.646 ctr:0.0425
0:0:0.525 |Article id=a110x480 topic=t10 source=s3 tag0=w1201 tag1=w446 tag2=w50 tag3=w280 |Metrics age:24.6 length:0.582 ctr:0.1006
|Article id=a110x1495 topic=t1 source=s24 tag0=w15 tag1=w3 tag2=w2703 tag3=w1725 |Metrics age:14.3 length:0.773 ctr:0.0499
|Article id=a110x1596 topic=t2 source=s21 tag0=w9 tag1=w1807 tag2=w3 tag3=w17 |Metrics age:38.8 length:0.197 ctr:0.0379
|Article id=a110x1347 topic=t9 source=s0 tag0=w1 tag1=w7 tag2=w2325 tag3=w2250 |Metrics age:21.6 length:0.05 ctr:0.0422
|Article id=a110x1104 topic=t4 source=s26 tag0=w38 tag1=w29 tag2=w373 tag3=w383 |Metrics age:22.7 length:0.227 ctr:0.0636
|Article id=a110x1188 topic=t10 source=s9 tag0=w24 tag1=w474 tag2=w26 tag3=w24 |Metrics age:7.4 length:0.143 ctr:0.0023
|Article id=a110x387 topic=t11 source=s51 tag0=w213 tag1=w59 tag2=w75 tag3=w843 |Metrics age:33.4 length:0.187 ctr:0.0321
|Article id=a110x1947 topic=t4 source=s2 tag0=w17 tag1=w1 tag2=w27 tag3=w38 |Metrics age:29 length:0.638 ctr:0.0517
|Article id=a110x96 topic=t6 source=s4 tag0=w710 tag1=w23 tag2=w59 tag3=w3 |Metrics age:42.9 length:0.72 ctr:0.023
|Article id=a110x1837 topic=t7 source=s0 tag0=w51 tag1=w812 tag2=w15 tag3=w230 |Metrics age:16.2 length:0.211 ctr:0.044
|Article id=a110x1336 topic=t6 source=s7 tag0=w0 tag1=w17 tag2=w18 tag3=w1254 |Metrics age:23.1 length:0.024 ctr:0.0217
|Article id=a110x1704 topic=t0 source=s22 tag0=w732 tag1=w264 tag2=w46 tag3=w0 |Metrics age:17.3 length:0.502 ctr:0.0875
|Article id=a110x1234 topic=t7 source=s0 tag0=w1240 tag1=w1745 tag2=w1 tag3=w4 |Metrics age:40 length:0.862 ctr:0.0235
|Article id=a110x444 topic=t11 source=s13 tag0=w890 tag1=w173 tag2=w35 tag3=w354 |Metrics age:17.1 length:0.117 ctr:0.0781
|Article id=a110x1390 topic=t9 source=s6 tag0=w9 tag1=w0 tag2=w6 tag3=w99 |Metrics age:31.2 length:0.043 ctr:0.087
|Article id=a110x1457 topic=t4 source=s41 tag0=w1322 tag1=w216 tag2=w0 tag3=w41 |Metrics age:47 length:0.939 ctr:0.042
|Article id=a110x812 topic=t8 source=s4 tag0=w360 tag1=w0 tag2=w102 tag3=w180 |Metrics age:45.2 length:0.682 ctr:0.0527
|Article id=a110x709 topic=t4 source=s34 tag0=w0 tag1=w144 tag2=w714 tag3=w2 |Metrics age:23.2 length:0.18 ctr:0.0157
|Article id=a110x1056 topic=t4 source=s21 tag0=w2028 tag1=w11 tag2=w7 tag3=w11 |Metrics age:12.3 length:0.836 ctr:0.0187

shared |User segment=g0 country=c43 id=u110x6256 read0=w1 read1=w159 read2=w3 read3=w1781 read4=w1079 read5=w490 read6=w0 e0:1.3512 e1:1.5002 e2:0.1716 e3:-0.6916 |Visit device=d0 hour=h16 weekday=w2 referrer=r15
|Article id=a110x1137 topic=t2 source=s1 tag0=w1 tag1=w389 tag2=w7 tag3=w1495 |Metrics age:21.2 length:0.503 ctr:0.085
|Article id=a110x966 topic=t5 source=s0 tag0=w0 tag1=w3 tag2=w17 tag3=w2317 |Metrics age:25.6 length:0.112 ctr:0.0478
|Article id=a110x1298 topic=t6 source=s0 tag0=w680 tag1=w1839 tag2=w432 tag3=w23 |Metrics age:14.6 length:0.852 ctr:0.0514
|Article id=a110x1566 topic=t2 source=s22 tag0=w1743 tag1=w2859 tag2=w2 tag3=w14 |Metrics age:13.4 length:0.625 ctr:0.075
|Article id=a110x1464 topic=t6 source=s0 tag0=w8 tag1=w13 tag2=w214 tag3=w1 |Metrics age:39.9 length:0.4 ctr:0.0043
|Article id=a110x456 topic=t3 source=s2 tag0=w262 tag1=w3 tag2=w2795 tag3=w1 |Metrics age:35.7 length:0.602 ctr:0.0902
|Article id=a110x1364 topic=t11 source=s9 tag0=w73 tag1=w922 tag2=w62 tag3=w1 |Metrics age:35.8 length:0.419 ctr:0.0874
|Article id=a110x827 topic=t2 source=s1 tag0=w20 tag1=w15 tag2=w1 tag3=w2549 |Metrics age:30.6 length:0.514 ctr:0.0995
|Article id=a110x1643 topic=t8 source=s0 tag0=w1 tag1=w47 tag2=w3 tag3=w6 |Metrics age:12.3 length:0.783 ctr:0.0534
|Article id=a110x1383 topic=t4 source=s1 tag0=w50 tag1=w347 tag2=w1 tag3=w1 |Metrics age:27.1 length:0.909 ctr:0.0996
|Article id=a110x305 topic=t7 source=s16 tag0=w14 tag1=w2434 tag2=w821 tag3=w101 |Metrics age:7.2 length:0.242 ctr:0.0362
|Article id=a110x453 topic=t1 source=s0 tag0=w892 tag1=w2 tag2=w0 tag3=w11 |Metrics age:15.9 length:0.491 ctr:0.0848
|Article id=a110x884 topic=t11 source=s5 tag0=w10 tag1=w2542 tag2=w1411 tag3=w14 |Metrics age:44.7 length:0.475 ctr:0.0656
|Article id=a110x1452 topic=t0 source=s44 tag0=w1504 tag1=w7 tag2=w0 tag3=w234 |Metrics age:43.7 length:0.636 ctr:0.0889
|Article id=a110x1763 topic=t8 source=s9 tag0=w1278 tag1=w450 tag2=w0 tag3=w1 |Metrics age:15.4 length:0.21 ctr:0.045
|Article id=a110x461 topic=t7 source=s0 tag0=w1168 tag1=w1276 tag2=w90 tag3=w28 |Metrics age:24.8 length:0.736 ctr:0.0462
|Article id=a110x32 topic=t10 source=s1 tag0=w8 tag1=w2 tag2=w107 tag3=w6 |Metrics age:0.2 length:0.608 ctr:0.0111
|Article id=a110x910 topic=t4 source=s2 tag0=w0 tag1=w0 tag2=w4 tag3=w20 |Metrics age:45.9 length:0.63 ctr:0.0192
0:0:0.025 |Article id=a110x225 topic=t0 source=s38 tag0=w1004 tag1=w27 tag2=w34 tag3=w361 |Metrics age:40.3 length:0.953 ctr:0.0995
|Article id=a110x546 topic=t2 source=s0 tag0=w25 tag1=w11 tag2=w201 tag3=w0 |Metrics age:43.9 length:0.45 ctr:0.0661

shared |User segment=g0 country=c4 id=u110x31424 read0=w1334 read1=w89 read2=w38 read3=w0 read4=w59 read5=w128 read6=w1019 e0:-0.6274 e1:-0.8329 e2:0.0064 e3:-0.6315 |Visit device=d2 hour=h21 weekday=w0 referrer=r8
|Article id=a110x561 topic=t9 source=s6 tag0=w662 tag1=w598 tag2=w20 tag3=w104 |Metrics age:13.1 length:0.991 ctr:0.0536
0:0:0.525 |Article id=a110x807 topic=t7 source=s20 tag0=w1 tag1=w1921 tag2=w1 tag3=w269 |Metrics age:28.8 length:0.589 ctr:0.0996
|Article id=a110x777 topic=t6 source=s41 tag0=w257 tag1=w0 tag2=w4 tag3=w1608 |Metrics age:14.6 length:0.859 ctr:0.0569
|Article id=a110x1576 topic=t4 source=s1 tag0=w21 tag1=w15 tag2=w1700 tag3=w13 |Metrics age:8.8 length:0.746 ctr:0.0517
|Article id=a110x1455 topic=t8 source=s1 tag0=w0 tag1=w16 tag2=w90 tag3=w9 |Metrics age:41.5 length:0.52 ctr:0.0427
|Article id=a110x43 topic=t1 source=s0 tag0=w14 tag1=w179 tag2=w5 tag3=w63 |Metrics age:30.8 length:0.068 ctr:0.072
|Article id=a110x234 topic=t4 source=s31 tag0=w25 tag1=w0 tag2=w1 tag3=w0 |Metrics age:18 length:0.077 ctr:0.0338
|Article id=a110x1156 topic=t11 source=s0 tag0=w9 tag1=w3 tag2=w107 tag3=w5 |Metrics age:15.8 length:0.539 ctr:0.0167
|Article id=a110x813 topic=t10 source=s1 tag0=w37 tag1=w173 tag2=w3 tag3=w2207 |Metrics age:20.8 length:0.524 ctr:0.0356
|Article id=a110x1634 topic=t5 source=s1 tag0=w0 tag1=w1340 tag2=w70 tag3=w2929 |Metrics age:45.5 length:0.336 ctr:0.0929
|Article id=a110x1440 topic=t4 source=s1 tag0=w104 tag1=w2 tag2=w124 tag3=w2 |Metrics age:47.8 length:0.221 ctr:0.0508
|Article id=a110x621 topic=t0 source=s1 tag0=w42 tag1=w0 tag2=w2333 tag3=w75 |Metrics age:13.4 length:0.313 ctr:0.0354
|Article id=a110x1610 topic=t1 source=s7 tag0=w20 tag1=w13 tag2=w410 tag3=w11 |Metrics age:45.5 length:0.444 ctr:0.0362
|Article id=a110x988 topic=t10 source=s14 tag0=w20 tag1=w56 tag2=w288 tag3=w0 |Metrics age:5 length:0.724 ctr:0.0135
|Article id=a110x1805 topic=t6 source=s42 tag0=w995 tag1=w7 tag2=w1628 tag3=w1657 |Metrics age:40.3 length:0.894 ctr:0.0777
|Article id=a110x199 topic=t0 source=s22 tag0=w975 tag1=w39 tag2=w13 tag3=w92 |Metrics age:28.7 length:0.438 ctr:0.0421
|Article id=a110x546 topic=t2 source=s0 tag0=w25 tag1=w11 tag2=w201 tag3=w0 |Metrics age:43.9 length:0.45 ctr:0.0661
|Article id=a110x642 topic=t6 source=s1 tag0=w9 tag1=w0 tag2=w8 tag3=w138 |Metrics age:34.9 length:0.793 ctr:0.0995
|Article id=a110x92 topic=t8 source=s28 tag0=w396 tag1=w88 tag2=w1740 tag3=w251 |Metrics age:25.9 length:0.786 ctr:0.0819
|Article id=a110x1608 topic=t1 source=s1 tag0=w77 tag1=w0 tag2=w641 tag3=w206 |Metrics age:27.1 length:0.232 ctr:0.0245

shared |User segment=g6 country=c19 id=u110x0 read0=w0 read1=w1 read2=w2921 read3=w39 read4=w52 read5=w13 read6=w1 e0:-1.7362 e1:0.4563 e2:0.4804 e3:1.4187 |Visit device=d2 hour=h2 weekday=w6 referrer=r15
|Article id=a110x1877 topic=t8 source=s13 tag0=w1468 tag1=w1193 tag2=w2367 tag3=w1 |Metrics age:2.2 length:0.284 ctr:0.0344
|Article id=a110x1931 topic=t3 source=s9 tag0=w7 tag1=w149 tag2=w1446 tag3=w427 |Metrics age:16.5 length:0.821 ctr:0.0577
|Article id=a110x89 topic=t4 source=s12 tag0=w221 tag1=w1532 tag2=w2693 tag3=w489 |Metrics age:8.6 length:0.757 ctr:0.0616
|Article id=a110x1171 topic=t6 source=s7 tag0=w40 tag1=w255 tag2=w299 tag3=w1 |Metrics age:46.9 length:0.893 ctr:0.0561
|Article id=a110x1011 topic=t7 source=s0 tag0=w308 tag1=w6 tag2=w67 tag3=w46 |Metrics age:8.7 length:0.224 ctr:0.0756
|Article id=a110x1054 topic=t5 source=s1 tag0=w2563 tag1=w54 tag2=w1 tag3=w147 |Metrics age:42.4 length:0.567 ctr:0.049
|Article id=a110x382 topic=t3 source=s3 tag0=w433 tag1=w1 tag2=w3 tag3=w3 |Metrics age:23.6 length:0.836 ctr:0.0273
0:0:0.525 |Article id=a110x1138 topic=t1 source=s2 tag0=w1 tag1=w0 tag2=w437 tag3=w66 |Metrics age:15 length:0.747 ctr:0.0969
|Article id=a110x1468 topic=t1 source=s0 tag0=w143 tag1=w2 tag2=w68 tag3=w26 |Metrics age:36.8 length:0.747 ctr:0.0533
|Article id=a110x1753 topic=t1 source=s3 tag0=w29 tag1=w32 tag2=w11 tag3=w16 |Metrics age:7.3 length:0.322 ctr:0.0756
|Article id=a110x1337 topic=t3 source=s7 tag0=w53 tag1=w52 tag2=w2886 tag3=w1646 |Metrics age:26.8 length:0.17 ctr:0.0436
|Article id=a110x1480 topic=t7 source=s8 tag0=w2 tag1=w173 tag2=w3 tag3=w295 |Metrics age:20.2 length:0.74 ctr:0.0015
|Article id=a110x1698 topic=t1 source=s46 tag0=w1089 tag1=w2 tag2=w170 tag3=w4 |Metrics age:37.5 length:0.371 ctr:0.0954
|Article id=a110x776 topic=t2 source=s3 tag0=w2229 tag1=w23 tag2=w10 tag3=w29 |Metrics age:7.4 length:1.006 ctr:0.0383
|Article id=a110x512 topic=t5 source=s1 tag0=w8 tag1=w175 tag2=w560 tag3=w4 |Metrics age length:0.118 ctr:0.0577
|Article id=a110x324 topic=t3 source=s21 tag0=w48 tag1=w2 tag2=w0 tag3=w73 |Metrics age:46.2 length:0.583 ctr:0.0039
|Article id=a110x503 topic=t1 source=s47 tag0=w69 tag1=w0 tag2=w7 tag3=w8 |Metrics age:3.6 length:0.518 ctr:0.0329
|Article id=a110x1766 topic=t10 source=s2 tag0=w58 tag1=w328 tag2=w15 tag3=w23 |Metrics age:21.1 length:0.345 ctr:0.0354
|Article id=a110x448 topic=t8 source=s33 tag0=w2 tag1=w1483 tag2=w1752 tag3=w3 |Metrics age:16.6 length:0.717 ctr:0.0211
|Article id=a110x1557 topic=t7 source=s56 tag0=w306 tag1=w5 tag2=w967 tag3=w392 |Metrics age:47.7 length:0.742 ctr:0.0572

shared |User segment=g2 country=c72 id=u110x244 read0=w13 read1=w1 read2=w10 read3=w319 read4=w194 read5=w88 read6=w1 e0:-0.0151 e1:-0.618 e2:-0.799 e3:0.1954 |Visit device=d2 hour=h23 weekday=w0 referrer=r16
|Article id=a110x696 topic=t9 source=s58 tag0=w24 tag1=w184 tag2=w96 tag3=w2933 |Metrics age:36.3 length:0.243 ctr:0.0296
|Article id=a110x1262 topic=t7 source=s9 tag0=w0 tag1=w557 tag2=w10 tag3=w9 |Metrics age:19.7 length:0.15 ctr:0.0768
|Article id=a110x911 topic=t10 source=s14 tag0=w208 tag1=w2277 tag2=w1180 tag3=w7 |Metrics age:25.7 length:0.42 ctr:0.0019
|Article id=a110x1397 topic=t1 source=s6 tag0=w4 tag1=w1957 tag2=w469 tag3=w0 |Metrics age:46.1 length:0.879 ctr:0.0981
|Article id=a110x349 topic=t6 source=s25 tag0=w5 tag1=w3 tag2=w4 tag3=w3 |Metrics age:4.4 length:0.363 ctr:0.0414
|Article id=a110x620 topic=t11 source=s6 tag0=w2127 tag1=w0 tag2=w0 tag3=w925 |Metrics age:41.2 length:0.636 ctr:0.0628
|Article id=a110x355 topic=t4 source=s17 tag0=w37 tag1=w103 tag2=w600 tag3=w1378 |Metrics age:18.1 length:0.122 ctr:0.0979
|Article id=a110x1191 topic=t6 source=s26 tag0=w3 tag1=w256 tag2=w11 tag3=w1123 |Metrics age:8.5 length:0.502 ctr:0.0216
|Article id=a110x1135 topic=t9 source=s44 tag0=w331 tag1=w5 tag2=w1 tag3=w6 |Metrics age:22.4 length:0.785 ctr:0.0242
|Article id=a110x861 topic=t3 source=s42 tag0=w1578 tag1=w30 tag2=w3 tag3=w371 |Metrics age:12.5 length:0.089 ctr:0.0966
|Article id=a110x862 topic=t2 source=s0 tag0=w1438 tag1=w234 tag2=w2491 tag3=w263 |Metrics age:6.8 length:0.223 ctr:0.0484
|Article id=a110x1330 topic=t3 source=s3 tag0=w372 tag1=w2227 tag2=w21 tag3=w979 |Metrics age:3.6 length:0.08 ctr:0.0085
|Article id=a110x583 topic=t7 source=s6 tag0=w0 tag1=w5 tag2=w21 tag3=w10 |Metrics age:7.1 length:0.916 ctr:0.0925
|Article id=a110x1582 topic=t2 source=s0 tag0=w11 tag1=w7 tag2=w845 tag3=w41 |Metrics age:11.9 length:0.637 ctr:0.057
|Article id=a110x993 topic=t2 source=s1 tag0=w0 tag1=w169 tag2=w16 tag3=w10 |Metrics age:32.1 length:0.537 ctr:0.0315
|Article id=a110x1455 topic=t8 source=s1 tag0=w0 tag1=w16 tag2=w90 tag3=w9 |Metrics age:41.5 length:0.52 ctr:0.0427
|Article id=a110x599 topic=t4 source=s24 tag0=w66 tag1=w6 tag2=w113 tag3=w2516 |Metrics age:8 length:0.124 ctr:0.0023
0:-1:0.025 |Article id=a110x171 topic=t9 source=s29 tag0=w178 tag1=w8 tag2=w1 tag3=w336 |Metrics age:17.5 length:0.977 ctr:0.0851
|Article id=a110x668 topic=t10 source=s1 tag0=w1 tag1=w78 tag2=w328 tag3=w171 |Metrics age:43 length:0.107 ctr:0.0017
|Article id=a110x739 topic=t8 source=s9 tag0=w816 tag1=w76 tag2=w429 tag3=w315 |Metrics age:1.1 length:0.218 ctr:0.0497

shared |User segment=g4 country=c4 id=u110x3 read0=w93 read1=w998 read2=w1 read3=w18 read4=w227 read5=w158 read6=w5 e0:0.2297 e1:0.7159 e2:0.3292 e3:-1.2727 |Visit device=d0 hour=h12 weekday=w2 referrer=r1
|Article id=a110x1850 topic=t8 source=s21 tag0=w78 tag1=w0 tag2=w3 tag3=w225 |Metrics age:41.7 length:0.901 ctr:0.0779
|Article id=a110x1270 topic=t1 source=s2 tag0=w2546 tag1=w5 tag2=w10 tag3=w11 |Metrics age:37.1 length:0.438 ctr:0.0119
|Article id=a110x847 topic=t7 source=s41 tag0=w544 tag1=w365 tag2=w367 tag3=w88 |Metrics age:13.6 length:0.244 ctr:0.0868
|Article id=a110x213 topic=t6 source=s26 tag0=w18 tag1=w78 tag2=w651 tag3=w25 |Metrics age:9.9 length:0.211 ctr:0.0546
|Article id=a110x1155 topic=t0 source=s14 tag0=w197 tag1=w51 tag2=w25 tag3=w52 |Metrics age:23.5 length:0.264 ctr:0.0577
|Article id=a110x419 topic=t5 source=s29 tag0=w2971 tag1=w8 tag2=w0 tag3=w2 |Metrics age:4.8 length:0.881 ctr:0.0411
|Article id=a110x675 topic=t6 source=s18 tag0=w610 tag1=w2667 tag2=w132 tag3=w409 |Metrics age:33 length:0.973 ctr:0.1009
|Article id=a110x1299 topic=t1 source=s50 tag0=w186 tag1=w32 tag2=w47 tag3=w1841 |Metrics age:5.8 length:0.559 ctr:0.0306
|Article id=a110x859 topic=t10 source=s10 tag0=w24 tag1=w82 tag2=w9 tag3=w956 |Metrics age:6.9 length:0.703 ctr:0.0873
|Article id=a110x1886 topic=t1 source=s6 tag0=w3 tag1=w27 tag2=w0 tag3=w2814 |Metrics age:12.2 length:0.039 ctr:0.0541
|Article id=a110x728 topic=t0 source=s1 tag0=w36 tag1=w158 tag2=w49 tag3=w1118 |Metrics age:38.8 length:0.543 ctr:0.0086
0:-1:0.025 |Article id=a110x994 topic=t10 source=s1 tag0=w177 tag1=w12 tag2=w2123 tag3=w31 |Metrics age:6.8 length:0.956 ctr:0.0056
|Article id=a110x666 topic=t2 source=s8 tag0=w52 tag1=w5 tag2=w0 tag3=w0 |Metrics age:35 length:0.456 ctr:0.0183
|Article id=a110x1381 topic=t6 source=s43 tag0=w6 tag1=w1 tag2=w747 tag3=w115 |Metrics age:25.3 length:0.157 ctr:0.078
|Article id=a110x890 topic=t7 source=s3 tag0=w63 tag1=w97 tag2=w26 tag3=w1 |Metrics age:3.2 length:0.925 ctr:0.0155
|Article id=a110x1934 topic=t10 source=s13 tag0=w0 tag1=w357 tag2=w8 tag3=w200 |Metrics age:34.1 length:0.613 ctr:0.0117
|Article id=a110x593 topic=t7 source=s2 tag0=w90 tag1=w2 tag2=w240 tag3=w847 |Metrics age:40.8 length:0.565 ctr:0.0672
|Article id=a110x1642 topic=t5 source=s1 tag0=w8 tag1=w10 tag2=w43 tag3=w12 |Metrics age:15.4 length:1.006 ctr:0.0806
|Article id=a110x1735 topic=t4 source=s34 tag0=w49 tag1=w1762 tag2=w0 tag3=w0 |Metrics age:35.4 length:0.57 ctr:0.099
|Article id=a110x1585 topic=t5 source=s0 tag0=w118 tag1=w127 tag2=w362 tag3=w1 |Metrics age:11.9 length:0.897 ctr:0.0931

shared |User segment=g4 country=c3 id=u110x11168 read0=w36 read1=w23 read2=w277 read3=w21 read4=w578 read5=w123 read6=w0 e0:-0.5578 e1:-0.5858 e2:0.0119 e3:-2.029 |Visit device=d1 hour=h0 weekday=w6 referrer=r17
|Article id=a110x1341 topic=t2 source=s0 tag0=w3 tag1=w2 tag2=w1 tag3=w366 |Metrics age:6.6 length:0.416 ctr:0.0807
|Article id=a110x1030 topic=t4 source=s49 tag0=w15 tag1=w0 tag2=w32 tag3=w286 |Metrics age:46.4 length:0.754 ctr:0.0379
|Article id=a110x221 topic=t5 source=s1 tag0=w370 tag1=w1571 tag2=w123 tag3=w65 |Metrics age:6.1 length:0.468 ctr:0.1008
|Article id=a110x1078 topic=t6 source=s22 tag0=w41 tag1=w28 tag2=w218 tag3=w12 |Metrics age:6.1 length:0.154 ctr:0.056
|Article id=a110x1182 topic=t9 source=s11 tag0=w4 tag1=w1260 tag2=w2692 tag3=w2675 |Metrics age:28.8 length:0.587 ctr:0.1002
|Article id=a110x570 topic=t4 source=s4 tag0=w88 tag1=w72 tag2=w0 tag3=w49 |Metrics age:43 length:0.828 ctr:0.0245
|Article id=a110x709 topic=t4 source=s34 tag0=w0 tag1=w144 tag2=w714 tag3=w2 |Metrics age:23.2 length:0.18 ctr:0.0157
|Article id=a110x1591 topic=t7 source=s12 tag0=w676 tag1=w0 tag2=w0 tag3=w72 |Metrics age:18.1 length:0.846 ctr:0.0361
|Article id=a110x225 topic=t0 source=s38 tag0=w1004 tag1=w27 tag2=w34 tag3=w361 |Metrics age:40.3 length:0.953 ctr:0.0995
|Article id=a110x471 topic=t2 source=s5 tag0=w1307 tag1=w2 tag2=w1787 tag3=w1 |Metrics age:38.5 length:0.19 ctr:0.0398
|Article id=a110x626 topic=t9 source=s15 tag0=w328 tag1=w136 tag2=w1 tag3=w157 |Metrics age:16.2 length:0.534 ctr:0.0142
|Article id=a110x1435 topic=t1 source=s18 tag0=w1312 tag1=w193 tag2=w94 tag3=w38 |Metrics age:41.6 length:0.565 ctr:0.0077
|Article id=a110x1805 topic=t6 source=s42 tag0=w995 tag1=w7 tag2=w1628 tag3=w1657 |Metrics age:40.3 length:0.894 ctr:0.0777
|Article id=a110x1431 topic=t4 source=s46 tag0=w109 tag1=w24 tag2=w1235 tag3=w473 |Metrics age:38.4 length:0.625 ctr:0.0355
|Article id=a110x832 topic=t2 source=s2 tag0=w85 tag1=w1 tag2=w2502 tag3=w125 |Metrics age:21.4 length:0.298 ctr:0.0528
0:0:0.025 |Article id=a110x908 topic=t2 source=s2 tag0=w232 tag1=w242 tag2=w51 tag3=w816 |Metrics age:34.2 length:0.139 ctr:0.0707
|Article id=a110x1390 topic=t9 source=s6 tag0=w9 tag1=w0 tag2=w6 tag3=w99 |Metrics age:31.2 length:0.043 ctr:0.087
|Article id=a110x542 topic=t0 source=s5 tag0=w1163 tag1=w24 tag2=w396 tag3=w124 |Metrics age:19.6 length:0.511 ctr:0.0154
|Article id=a110x393 topic=t10 source=s9 tag0=w2 tag1=w1570 tag2=w1241 tag3=w114 |Metrics age:28 length:0.211 ctr:0.0955
|Article id=a110x1380 topic=t11 source=s5 tag0=w5 tag1=w320 tag2=w2114 tag3=w12 |Metrics age:15.3 length:0.958 ctr:0.0641

shared |User segment=g5 country=c30 id=u110x5784 read0=w595 read1=w5 read2=w2827 read3=w257 read4=w0 read5=w520 read6=w1 e0:-0.5918 e1:0.2626 e2:-0.5855 e3:1.6137 |Visit device=d1 hour=h16 weekday=w6 referrer=r15
|Article id=a110x651 topic=t0 source=s0 tag0=w88 tag1=w1139 tag2=w4 tag3=w374 |Metrics age:35.2 length:0.095 ctr:0.001
|Article id=a110x1925 topic=t11 source=s2 tag0=w3 tag1=w1 tag2=w5 tag3=w2186 |Metrics age:26.5 length:0.957 ctr:0.0783
|Article id=a110x753 topic=t9 source=s12 tag0=w435 tag1=w4 tag2=w1348 tag3=w11 |Metrics age:4.5 length:0.789 ctr:0.0211
|Article id=a110x1634 topic=t5 source=s1 tag0=w0 tag1=w1340 tag2=w70 tag3=w2929 |Metrics age:45.5 length:0.336 ctr:0.0929
|Article id=a110x926 topic=t8 source=s25 tag0=w64 tag1=w5 tag2=w1375 tag3=w10 |Metrics age:37.4 length:0.478 ctr:0.0249
|Article id=a110x1726 topic=t5 source=s5 tag0=w23 tag1=w17 tag2=w0 tag3=w157 |Metrics age:7.4 length:0.294 ctr:0.0087
|Article id=a110x1854 topic=t6 source=s2 tag0=w366 tag1=w170 tag2=w2 tag3=w1667 |Metrics age:5.7 length:0.27 ctr:0.0712
|Article id=a110x150 topic=t5 source=s6 tag0=w13 tag1=w1229 tag2=w7 tag3=w6 |Metrics age:19.3 length:0.879 ctr:0.0102
|Article id=a110x678 topic=t4 source=s17 tag0=w3 tag1=w1060 tag2=w488 tag3=w48 |Metrics age:3.5 length:0.212 ctr:0.075
0:0:0.525 |Article id=a110x1756 topic=t4 source=s2 tag0=w13 tag1=w2 tag2=w962 tag3=w1 |Metrics age:8.6 length:0.568 ctr:0.0982
|Article id=a110x830 topic=t0 source=s6 tag0=w25 tag1=w67 tag2=w276 tag3=w17 |Metrics age:40.9 length:0.284 ctr:0.0897
|Article id=a110x404 topic=t8 source=s20 tag0=w439 tag1=w7 tag2=w1 tag3=w114 |Metrics age:42.2 length:0.919 ctr:0.0962
|Article id=a110x1424 topic=t8 source=s23 tag0=w1618 tag1=w0 tag2=w706 tag3=w2920 |Metrics age:10.2 length:0.17 ctr:0.0962
|Article id=a110x764 topic=t2 source=s1 tag0=w0 tag1=w513 tag2=w17 tag3=w300 |Metrics age:29.7 length:0.888 ctr:0.0477
|Article id=a110x1189 topic=t9 source=s3 tag0=w238 tag1=w949 tag2=w487 tag3=w1185 |Metrics age:24.3 length:0.258 ctr:0.0939
|Article id=a110x1961 topic=t0 source=s13 tag0=w53 tag1=w45 tag2=w0 tag3=w14 |Metrics age:28.3 length:0.817 ctr:0.0336
|Article id=a110x1795 topic=t7 source=s40 tag0=w767 tag1=w2 tag2=w97 tag3=w78 |Metrics age:7.5 length:0.284 ctr:0.0183
|Article id=a110x1721 topic=t7 source=s8 tag0=w2 tag1=w6 tag2=w94 tag3=w348 |Metrics age:40.5 length:0.84 ctr:0.0899
|Article id=a110x1476 topic=t11 source=s12 tag0=w85 tag1=w1498 tag2=w355 tag3=w120 |Metrics age:10.5 length:0.156 ctr:0.0744
|Article id=a110x1556 topic=t4 source=s0 tag0=w5 tag1=w5 tag2=w467 tag3=w1465 |Metrics age:18.1 length:0.021 ctr:0.0524

shared |User segment=g4 country=c6 id=u110x85 read0=w78 read1=w46 read2=w0 read3=w0 read4=w402 read5=w7 read6=w8 e0:1.062 e1:1.3705 e2:1.7168 e3:-1.2025 |Visit device=d2 hour=h6 weekday=w1 referrer=r0
|Article id=a110x1308 topic=t3 source=s6 tag0=w26 tag1=w281 tag2=w96 tag3=w47 |Metrics age:1.7 length:0.949 ctr:0.0559
0:0:0.525 |Article id=a110x642 topic=t6 source=s1 tag0=w9 tag1=w0 tag2=w8 tag3=w138 |Metrics age:34.9 length:0.793 ctr:0.0995
|Article id=a110x178 topic=t8 source=s34 tag0=w37 tag1=w1600 tag2=w15 tag3=w32 |Metrics age:32.5 length:0.432 ctr:0.0214
|Article id=a110x1850 topic=t8 source=s21 tag0=w78 tag1=w0 tag2=w3 tag3=w225 |Metrics age:41.7 length:0.901 ctr:0.0779
|Article id=a110x288 topic=t2 source=s10 tag0=w1429 tag1=w129 tag2=w687 tag3=w227 |Metrics age:38.8 length:0.158 ctr:0.0699
|Article id=a110x302 topic=t0 source=s3 tag0=w12 tag1=w2 tag2=w237 tag3=w1364 |Metrics age:41.2 length:0.405 ctr:0.0238
|Article id=a110x102 topic=t10 source=s34 tag0=w2978 tag1=w0 tag2=w51 tag3=w40 |Metrics age:25.3 length:0.442 ctr:0.0883
|Article id=a110x1092 topic=t3 source=s0 tag0=w2194 tag1=w984 tag2=w814 tag3=w4 |Metrics age:44.3 length:0.775 ctr:0.037
|Article id=a110x1878 topic=t11 source=s43 tag0=w77 tag1=w17 tag2=w929 tag3=w2 |Metrics age:11.3 length:0.959 ctr:0.0417
|Article id=a110x682 topic=t10 source=s2 tag0=w524 tag1=w2145 tag2=w68 tag3=w12 |Metrics age:0.9 length:0.78 ctr:0.0413
|Article id=a110x1149 topic=t4 source=s0 tag0=w1991 tag1=w981 tag2=w8 tag3=w3 |Metrics age:6.5 length:0.618 ctr:0.0493
|Article id=a110x1457 topic=t4 source=s41 tag0=w1322 tag1=w216 tag2=w0 tag3=w41 |Metrics age:47 length:0.939 ctr:0.042
|Article id=a110x1137 topic=t2 source=s1 tag0=w1 tag1=w389 tag2=w7 tag3=w1495 |Metrics age:21.2 length:0.503 ctr:0.085
|Article id=a110x1422 topic=t2 source=s13 tag0=w0 tag1=w24 tag2=w48 tag3=w3 |Metrics age:39.7 length:0.498 ctr:0.0117
|Article id=a110x1912 topic=t0 source=s4 tag0=w2669 tag1=w103 tag2=w46 tag3=w768 |Metrics age:11.7 length:0.288 ctr:0.0588
|Article id=a110x10 topic=t10 source=s0 tag0=w104 tag1=w7 tag2=w6 tag3=w30 |Metrics age:41.3 length:0.615 ctr:0.0277
|Article id=a110x124 topic=t6 source=s15 tag0=w8 tag1=w492 tag2=w582 tag3=w2148 |Metrics age:43.2 length:0.924 ctr:0.0692
|Article id=a110x1362 topic=t5 source=s14 tag0=w1 tag1=w6 tag2=w981 tag3=w0 |Metrics age:31.4 length:0.661 ctr:0.0196
|Article id=a110x24 topic=t8 source=s28 tag0=w1559 tag1=w591 tag2=w2243 tag3=w3 |Metrics age:27.6 length:0.826 ctr:0.0396
|Article id=a110x681 topic=t9 source=s1 tag0=w10 tag1=w2454 tag2=w176 tag3=w1 |Metrics age:5.2 length:0.609 ctr:0.0526

shared |User segment=g0 country=c5 id=u110x48 read0=w4 read1=w213 read2=w1 read3=w1339 read4=w2342 read5=w0 read6=w0 e0:1.5404 e1:0.4945 e2:-0.0453 e3:-0.142 |Visit device=d2 hour=h19 weekday=w4 referrer=r0
|Article id=a110x193 topic=t2 source=s51 tag0=w34 tag1=w2236 tag2=w5 tag3=w0 |Metrics age:22 length:0.976 ctr:0.0979
|Article id=a110x1340 topic=t0 source=s1 tag0=w1829 tag1=w14 tag2=w1436 tag3=w126 |Metrics age:44.5 length:0.589 ctr:0.0117
|Article id=a110x1712 topic=t10 source=s37 tag0=w1077 tag1=w915 tag2=w1049 tag3=w10 |Metrics age:21.4 length:0.957 ctr:0.0526
|Article id=a110x1507 topic=t11 source=s0 tag0=w232 tag1=w1429 tag2=w0 tag3=w1 |Metrics age:22.6 length:0.767 ctr:0.0087
|Article id=a110x333 topic=t11 source=s0 tag0=w19 tag1=w327 tag2=w1 tag3=w704 |Metrics age:4.1 length:0.102 ctr:0.0932
|Article id=a110x243 topic=t11 source=s4 tag0=w7 tag1=w497 tag2=w71 tag3=w660 |Metrics age:1.3 length:0.999 ctr:0.0308
|Article id=a110x72 topic=t3 source=s0 tag0=w5 tag1=w6 tag2=w420 tag3=w1606 |Metrics age:19.9 length:0.326 ctr:0.0183
|Article id=a110x1740 topic=t10 source=s21 tag0=w31 tag1=w240 tag2=w9 tag3=w360 |Metrics age:37 length:0.084 ctr:0.0431
|Article id=a110x1460 topic=t1 source=s2 tag0=w3 tag1=w631 tag2=w1 tag3=w1 |Metrics age:23.3 length:0.314 ctr:0.0703
0:0:0.025 |Article id=a110x1232 topic=t4 source=s1 tag0=w339 tag1=w1 tag2=w0 tag3=w1 |Metrics age:42.6 length:0.625 ctr:0.0254
|Article id=a110x1157 topic=t2 source=s1 tag0=w189 tag1=w11 tag2=w19 tag3=w419 |Metrics age:12 length:0.742 ctr:0.0257
|Article id=a110x775 topic=t1 source=s2 tag0=w1191 tag1=w481 tag2=w2227 tag3=w0 |Metrics age:25.6 length:0.311 ctr:0.0145
|Article id=a110x852 topic=t3 source=s36 tag0=w2 tag1=w1473 tag2=w718 tag3=w2857 |Metrics age:9.1 length:0.084 ctr:0.0933
|Article id=a110x1148 topic=t6 source=s1 tag0=w2010 tag1=w28 tag2=w119 tag3=w20 |Metrics age:10.8 length:0.362 ctr:0.034
|Article id=a110x1668 topic=t9 source=s7 tag0=w3 tag1=w635 tag2=w72 tag3=w908 |Metrics age:38.5 length:0.525 ctr:0.0023
|Article id=a110x1454 topic=t1 source=s2 tag0=w7 tag1=w400 tag2=w80 tag3=w721 |Metrics age:42.8 length:0.66 ctr:0.04
|Article id=a110x508 topic=t8 source=s0 tag0=w780 tag1=w353 tag2=w105 tag3=w1466 |Metrics age:13.7 length:0.463 ctr:0.0664
|Article id=a110x1188 topic=t10 source=s9 tag0=w24 tag1=w474 tag2=w26 tag3=w24 |Metrics age:7.4 length:0.143 ctr:0.0023
|Article id=a110x379 topic=t6 source=s25 tag0=w0 tag1=w1556 tag2=w1342 tag3=w6 |Metrics age:27 length:0.228 ctr:0.0972
|Article id=a110x1518 topic=t0 source=s26 tag0=w123 tag1=w41 tag2=w3 tag3=w1245 |Metrics age:31.8 length:0.661 ctr:0.032

shared |User segment=g0 country=c3 id=u110x0 read0=w226 read1=w414 read2=w116 read3=w869 read4=w3 read5=w604 read6=w48 e0:-0.4435 e1:1.0703 e2:-0.6499 e3:1.0651 |Visit device=d2 hour=h10 weekday=w0 referrer=r9
|Article id=a110x192 topic=t8 source=s43 tag0=w6 tag1=w1 tag2=w68 tag3=w67 |Metrics age:38.1 length:0.704 ctr:0.073
|Article id=a110x172 topic=t9 source=s39 tag0=w37 tag1=w0 tag2=w46 tag3=w1529 |Metrics age:35 length:0.154 ctr:0.0239
|Article id=a110x1036 topic=t4 source=s26 tag0=w4 tag1=w884 tag2=w134 tag3=w195 |Metrics age:40.9 length:0.734 ctr:0.0928
|Article id=a110x1406 topic=t11 source=s50 tag0=w2000 tag1=w7 tag2=w716 tag3=w11 |Metrics age:30.5 length:0.641 ctr:0.005
|Article id=a110x591 topic=t10 source=s1 tag0=w2909 tag1=w6 tag2=w115 tag3=w1388 |Metrics age:41 length:0.913 ctr:0.0255
|Article id=a110x1626 topic=t11 source=s14 tag0=w10 tag1=w1 tag2=w515 tag3=w143 |Metrics age:4.3 length:0.269 ctr:0.048
|Article id=a110x1472 topic=t7 source=s4 tag0=w83 tag1=w0 tag2=w2055 tag3=w8 |Metrics age:5.6 length:0.695 ctr:0.065
|Article id=a110x943 topic=t10 source=s0 tag0=w2368 tag1=w13 tag2=w3 tag3=w4 |Metrics age:38 length:0.175 ctr:0.0577
|Article id=a110x1895 topic=t7 source=s4 tag0=w35 tag1=w175 tag2=w1357 tag3=w7 |Metrics age:30.1 length:0.857 ctr:0.0244
|Article id=a110x116 topic=t11 source=s17 tag0=w2 tag1=w9 tag2=w43 tag3=w132 |Metrics age:19.1 length:0.486 ctr:0.0951
|Article id=a110x464 topic=t9 source=s5 tag0=w30 tag1=w445 tag2=w2 tag3=w104 |Metrics age:21.3 length:0.792 ctr:0.0478
|Article id=a110x813 topic=t10 source=s1 tag0=w37 tag1=w173 tag2=w3 tag3=w2207 |Metrics age:20.8 length:0.524 ctr:0.0356
|Article id=a110x1825 topic=t0 source=s6 tag0=w16 tag1=w22 tag2=w13 tag3=w173 |Metrics age:38.6 length:0.82 ctr:0.0868
|Article id=a110x550 topic=t7 source=s7 tag0=w0 tag1=w11 tag2=w0 tag3=w8 |Metrics age:6 length:0.837 ctr:0.0675
|Article id=a110x707 topic=t3 source=s3 tag0=w0 tag1=w2 tag2=w1806 tag3=w183 |Metrics age:28.5 length:0.3 ctr:0.0879
|Article id=a110x890 topic=t7 source=s3 tag0=w63 tag1=w97 tag2=w26 tag3=w1 |Metrics age:3.2 length:0.925 ctr:0.0155
|Article id=a110x953 topic=t6 source=s0 tag0=w20 tag1=w2798 tag2=w1933 tag3=w10 |Metrics age:5.1 length:0.43 ctr:0.0223
|Article id=a110x338 topic=t10 source=s1 tag0=w155 tag1=w517 tag2=w531 tag3=w47 |Metrics age:10.1 length:0.58 ctr:0.0024
0:0:0.025 |Article id=a110x717 topic=t2 source=s36 tag0=w1602 tag1=w39 tag2=w50 tag3=w285 |Metrics age:31.9 length:0.804 ctr:0.0515
|Article id=a110x901 topic=t10 source=s18 tag0=w1428 tag1=w11 tag2=w6 tag3=w67 |Metrics age:39.1 length:0.9 ctr:0.0369

shared |User segment=g6 country=c74 id=u110x3985 read0=w3 read1=w33 read2=w14 read3=w3 read4=w1257 read5=w1643 read6=w121 e0:-0.6991 e1:0.6229 e2:-0.8189 e3:-0.6883 |Visit device=d0 hour=h0 weekday=w5 referrer=r11
|Article id=a110x496 topic=t2 source=s33 tag0=w319 tag1=w59 tag2=w13 tag3=w1120 |Metrics age:8.2 length:0.118 ctr:0.0288
|Article id=a110x1478 topic=t2 source=s1 tag0=w7 tag1=w109 tag2=w653 tag3=w606 |Metrics age:0.8 length:0.476 ctr:0.0044
|Article id=a110x1797 topic=t1 source=s9 tag0=w50 tag1=w24 tag2=w1138 tag3=w1 |Metrics age:33.8 length:0.874 ctr:0.0524
|Article id=a110x1137 topic=t2 source=s1 tag0=w1 tag1=w389 tag2=w7 tag3=w1495 |Metrics age:21.2 length:0.503 ctr:0.085
|Article id=a110x1294 topic=t4 source=s19 tag0=w662 tag1=w63 tag2=w0 tag3=w79 |Metrics age:17.2 length:0.197 ctr:0.0493
|Article id=a110x995 topic=t5 source=s16 tag0=w20 tag1=w12 tag2=w1 tag3=w105 |Metrics age:13.9 length:0.907 ctr:0.0813
|Article id=a110x856 topic=t8 source=s25 tag0=w8 tag1=w240 tag2=w347 tag3=w425 |Metrics age:42.6 length:0.745 ctr:0.0801
|Article id=a110x308 topic=t6 source=s31 tag0=w26 tag1=w41 tag2=w124 tag3=w227 |Metrics age:12.7 length:0.42 ctr:0.0292
|Article id=a110x430 topic=t11 source=s52 tag0=w2 tag1=w5 tag2=w67 tag3=w0 |Metrics age:28 length:0.215 ctr:0.0653
|Article id=a110x1416 topic=t11 source=s1 tag0=w170 tag1=w202 tag2=w0 tag3=w502 |Metrics age:20.9 length:0.879 ctr:0.032
|Article id=a110x888 topic=t6 source=s1 tag0=w614 tag1=w1227 tag2=w298 tag3=w69 |Metrics age:30.1 length:0.661 ctr:0.0219
|Article id=a110x242 topic=t6 source=s1 tag0=w2263 tag1=w1 tag2=w1363 tag3=w0 |Metrics age:37.6 length:0.369 ctr:0.0414
|Article id=a110x865 topic=t2 source=s40 tag0=w11 tag1=w34 tag2=w264 tag3=w2 |Metrics age:34 length:0.66 ctr:0.0906
|Article id=a110x1972 topic=t2 source=s57 tag0=w130 tag1=w2 tag2=w361 tag3=w1 |Metrics age:24.9 length:0.436 ctr:0.0605
0:0:0.525 |Article id=a110x1746 topic=t7 source=s33 tag0=w1 tag1=w1204 tag2=w1741 tag3=w238 |Metrics age:39.8 length:0.222 ctr:0.1004
|Article id=a110x1422 topic=t2 source=s13 tag0=w0 tag1=w24 tag2=w48 tag3=w3 |Metrics age:39.7 length:0.498 ctr:0.0117
|Article id=a110x903 topic=t0 source=s57 tag0=w559 tag1=w57 tag2=w97 tag3=w76 |Metrics age:41.9 length:0.179 ctr:0.0156
|Article id=a110x743 topic=t11 source=s2 tag0=w329 tag1=w41 tag2=w171 tag3=w2348 |Metrics age:8.7 length:0.77 ctr:0.0631
|Article id=a110x1484 topic=t2 source=s9 tag0=w0 tag1=w194 tag2=w81 tag3=w3 |Metrics age:15 length:0.402 ctr:0.0449
|Article id=a110x1411 topic=t2 source=s10 tag0=w2 tag1=w17 tag2=w0 tag3=w0 |Metrics age:13.1 length:0.282 ctr:0.0163

shared |User segment=g4 country=c2 id=u110x104 read0=w41 read1=w22 read2=w271 read3=w87 read4=w505 read5=w41 read6=w26 e0:1.6993 e1:-0.0152 e2:-0.236 e3:-0.0187 |Visit device=d0 hour=h6 weekday=w0 referrer=r5
|Article id=a110x444 topic=t11 source=s13 tag0=w890 tag1=w173 tag2=w35 tag3=w354 |Metrics age:17.1 length:0.117 ctr:0.0781
|Article id=a110x224 topic=t2 source=s13 tag0=w1 tag1=w549 tag2=w4 tag3=w14 |Metrics age:39 length:0.765 ctr:0.0151
|Article id=a110x1760 topic=t8 source=s1 tag0=w48 tag1=w11 tag2=w81 tag3=w1147 |Metrics age:18.3 length:0.307 ctr:0.019
|Article id=a110x1140 topic=t6 source=s2 tag0=w3 tag1=w71 tag2=w91 tag3=w96 |Metrics age:4.5 length:0.068 ctr:0.0689
|Article id=a110x941 topic=t9 source=s44 tag0=w26 tag1=w10 tag2=w1 tag3=w948 |Metrics age:36.8 length:0.42 ctr:0.1006
|Article id=a110x823 topic=t6 source=s0 tag0=w1 tag1=w19 tag2=w522 tag3=w1463 |Metrics age:11.3 length:1.009 ctr:0.071
|Article id=a110x43 topic=t1 source=s0 tag0=w14 tag1=w179 tag2=w5 tag3=w63 |Metrics age:30.8 length:0.068 ctr:0.072
0:0:0.025 |Article id=a110x1014 topic=t6 source=s36 tag0=w726 tag1=w1 tag2=w6 tag3=w4 |Metrics age:27.6 length:0.705 ctr:0.0133
|Article id=a110x298 topic=t9 source=s34 tag0=w20 tag1=w2 tag2=w2392 tag3=w3 |Metrics age:26.1 length:0.551 ctr:0.0072
|Article id=a110x233 topic=t7 source=s3 tag0=w304 tag1=w1293 tag2=w1 tag3=w1166 |Metrics age:16.6 length:0.862 ctr:0.0572
|Article id=a110x658 topic=t4 source=s3 tag0=w7 tag1=w39 tag2=w19 tag3=w1599 |Metrics age:26.9 length:0.912 ctr:0.0415
|Article id=a110x1490 topic=t3 source=s0 tag0=w2698 tag1=w34 tag2=w58 tag3=w4 |Metrics age:23.7 length:0.993 ctr:0.0899
|Article id=a110x967 topic=t8 source=s0 tag0=w1 tag1=w363 tag2=w2728 tag3=w0 |Metrics age:5 length:0.695 ctr:0.0235
|Article id=a110x1944 topic=t5 source=s37 tag0=w2 tag1=w470 tag2=w489 tag3=w92 |Metrics age:22.1 length:0.08 ctr:0.0382
|Article id=a110x149 topic=t10 source=s3 tag0=w5 tag1=w656 tag2=w97 tag3=w34 |Metrics age:6.8 length:0.705 ctr:0.0661
|Article id=a110x357 topic=t7 source=s9 tag0=w1044 tag1=w9 tag2=w24 tag3=w711 |Metrics age:0.9 length:0.028 ctr:0.0436
|Article id=a110x1421 topic=t7 source=s3 tag0=w760 tag1=w822 tag2=w16 tag3=w2 |Metrics age:36.5 length:0.586 ctr:0.0342
|Article id=a110x1387 topic=t5 source=s2 tag0=w9 tag1=w149 tag2=w2810 tag3=w96 |Metrics age:5.7 length:0.785 ctr:0.0229
|Article id=a110x1331 topic=t6 source=s5 tag0=w4 tag1=w16 tag2=w177 tag3=w2274 |Metrics age:24 length:0.386 ctr:0.0847
|Article id=a110x815 topic=t8 source=s6 tag0=w1 tag1=w2207 tag2=w1 tag3=w97 |Metrics age:8.3 length:0.637 ctr:0.0735

shared |User segment=g1 country=c4 id=u110x155 read0=w214 read1=w118 read2=w8 read3=w1335 read4=w143 read5=w327 read6=w242 e0:-0.484 e1:-1.028 e2:1.0268 e3:0.2679 |Visit device=d0 hour=h18 weekday=w5 referrer=r19
|Article id=a110x1147 topic=t9 source=s19 tag0=w1958 tag1=w1011 tag2=w0 tag3=w949 |Metrics age:10.9 length:0.262 ctr:0.0537
|Article id=a110x1120 topic=t7 source=s0 tag0=w1 tag1=w0 tag2=w875 tag3=w7 |Metrics age:2 length:0.632 ctr:0.0601
|Article id=a110x281 topic=t8 source=s15 tag0=w259 tag1=w27 tag2=w131 tag3=w1465 |Metrics age:13.2 length:0.54 ctr:0.0096
|Article id=a110x504 topic=t6 source=s0 tag0=w10 tag1=w234 tag2=w9 tag3=w1165 |Metrics age:47.8 length:0.532 ctr:0.0381
|Article id=a110x57 topic=t3 source=s7 tag0=w560 tag1=w0 tag2=w381 tag3=w1869 |Metrics age:41.5 length:0.019 ctr:0.0368
|Article id=a110x1069 topic=t7 source=s4 tag0=w638 tag1=w4 tag2=w339 tag3=w8 |Metrics age:13.1 length:0.678 ctr:0.0537
|Article id=a110x685 topic=t0 source=s34 tag0=w10 tag1=w0 tag2=w4 tag3=w70 |Metrics age:28.4 length:0.469 ctr:0.0198
|Article id=a110x1926 topic=t1 source=s17 tag0=w1 tag1=w858 tag2=w6 tag3=w688 |Metrics age:18.5 length:0.153 ctr:0.0192
|Article id=a110x231 topic=t1 source=s6 tag0=w12 tag1=w216 tag2=w59 tag3=w20 |Metrics age:34 length:0.478 ctr:0.0046
|Article id=a110x1206 topic=t3 source=s5 tag0=w125 tag1=w388 tag2=w1717 tag3=w2066 |Metrics age:26 length:0.225 ctr:0.0849
|Article id=a110x924 topic=t6 source=s1 tag0=w1 tag1=w8 tag2=w6 tag3=w6 |Metrics age:26.6 length:0.93 ctr:0.0294
|Article id=a110x349 topic=t6 source=s25 tag0=w5 tag1=w3 tag2=w4 tag3=w3 |Metrics age:4.4 length:0.363 ctr:0.0414
|Article id=a110x1848 topic=t1 source=s2 tag0=w481 tag1=w2722 tag2=w369 tag3=w1 |Metrics age:25.9 length:0.708 ctr:0.0141
|Article id=a110x1266 topic=t10 source=s14 tag0=w92 tag1=w1129 tag2=w201 tag3=w351 |Metrics age:46.1 length:0.666 ctr:0.0261
|Article id=a110x552 topic=t4 source=s0 tag0=w0 tag1=w60 tag2=w2 tag3=w1857 |Metrics age:36.1 length:0.872 ctr:0.0978
0:0:0.025 |Article id=a110x782 topic=t7 source=s20 tag0=w420 tag1=w675 tag2=w3 tag3=w10 |Metrics age:26 length:0.401 ctr:0.0941
|Article id=a110x1021 topic=t6 source=s0 tag0=w127 tag1=w796 tag2=w9 tag3=w1377 |Metrics age:1.6 length:0.415 ctr:0.0933
|Article id=a110x1223 topic=t10 source=s1 tag0=w2889 tag1=w96 tag2=w16 tag3=w2097 |Metrics age:41.6 length:0.849 ctr:0.0658
|Article id=a110x1443 topic=t5 source=s57 tag0=w631 tag1=w59 tag2=w23 tag3=w6 |Metrics age:45.4 length:0.274 ctr:0.0381
|Article id=a110x1510 topic=t3 source=s10 tag0=w266 tag1=w69 tag2=w89 tag3=w1766 |Metrics age:11.8 length:0.128 ctr:0.0728

shared |User segment=g7 country=c0 id=u110x4 read0=w2012 read1=w10 read2=w2066 read3=w2 read4=w1319 read5=w2759 read6=w34 e0:-0.398 e1:-1.0907 e2:1.8331 e3:-0.1086 |Visit device=d2 hour=h3 weekday=w3 referrer=r14
|Article id=a110x1513 topic=t11 source=s0 tag0=w0 tag1=w1509 tag2=w210 tag3=w3 |Metrics age:37.1 length:0.865 ctr:0.0169
|Article id=a110x1140 topic=t6 source=s2 tag0=w3 tag1=w71 tag2=w91 tag3=w96 |Metrics age:4.5 length:0.068 ctr:0.0689
|Article id=a110x584 topic=t0 source=s1 tag0=w85 tag1=w14 tag2=w230 tag3=w950 |Metrics age:32.5 length:0.848 ctr:0.0905
0:-1:0.525 |Article id=a110x236 topic=t11 source=s0 tag0=w0 tag1=w6 tag2=w250 tag3=w900 |Metrics age:13.6 length:0.453 ctr:0.1003
|Article id=a110x1337 topic=t3 source=s7 tag0=w53 tag1=w52 tag2=w2886 tag3=w1646 |Metrics age:26.8 length:0.17 ctr:0.0436
|Article id=a110x624 topic=t6 source=s15 tag0=w0 tag1=w0 tag2=w30 tag3=w667 |Metrics age:33.9 length:0.21 ctr:0.0373
|Article id=a110x850 topic=t10 source=s5 tag0=w19 tag1=w0 tag2=w1 tag3=w93 |Metrics age:47.3 length:0.02 ctr:0.0183
|Article id=a110x170 topic=t2 source=s23 tag0=w1060 tag1=w22 tag2=w53 tag3=w54 |Metrics age:32.4 length:0.992 ctr:0.0109
|Article id=a110x1364 topic=t11 source=s9 tag0=w73 tag1=w922 tag2=w62 tag3=w1 |Metrics age:35.8 length:0.419 ctr:0.0874
|Article id=a110x1307 topic=t10 source=s17 tag0=w1558 tag1=w205 tag2=w12 tag3=w440 |Metrics age:19.5 length:0.987 ctr:0.0505
|Article id=a110x1649 topic=t1 source=s2 tag0=w5 tag1=w2695 tag2=w0 tag3=w120 |Metrics age:31.8 length:0.441 ctr:0.0965
|Article id=a110x1464 topic=t6 source=s0 tag0=w8 tag1=w13 tag2=w214 tag3=w1 |Metrics age:39.9 length:0.4 ctr:0.0043
|Article id=a110x162 topic=t1 source=s2 tag0=w187 tag1=w0 tag2=w0 tag3=w1 |Metrics age:24.7 length:0.453 ctr:0.0094
|Article id=a110x1813 topic=t0 source=s45 tag0=w421 tag1=w106 tag2=w0 tag3=w10 |Metrics age:38.6 length:0.233 ctr:0.058
|Article id=a110x1996 topic=t3 source=s8 tag0=w128 tag1=w419 tag2=w1 tag3=w230 |Metrics age:46.9 length:0.079 ctr:0.0924
|Article id=a110x196 topic=t4 source=s53 tag0=w1 tag1=w71 tag2=w1532 tag3=w844 |Metrics age:34.3 length:0.638 ctr:0.022
|Article id=a110x1544 topic=t0 source=s0 tag0=w57 tag1=w1 tag2=w5 tag3=w10 |Metrics age:22.8 length:0.531 ctr:0.0114
|Article id=a110x1124 topic=t3 source=s1 tag0=w2 tag1=w529 tag2=w1045 tag3=w7 |Metrics age:38.3 length:0.025 ctr:0.0755
|Article id=a110x324 topic=t3 source=s21 tag0=w48 tag1=w2 tag2=w0 tag3=w73 |Metrics age:46.2 length:0.583 ctr:0.0039
|Article id=a110x1951 topic=t10 source=s5 tag0=w381 tag1=w239 tag2=w110 tag3=w2006 |Metrics age:38.5 length:0.223 ctr:0.0957

shared |User segment=g0 country=c90 id=u110x3713 read0=w20 read1=w0 read2=w329 read3=w195 read4=w120 read5=w84 read6=w2433 e0:0.9752 e1:0.2697 e2:0.7244 e3:0.0638 |Visit device=d1 hour=h13 weekday=w5 referrer=r14
|Article id=a110x247 topic=t9 source=s13 tag0=w2395 tag1=w1765 tag2=w9 tag3=w32 |Metrics age:21.4 length:0.933 ctr:0.0031
|Article id=a110x570 topic=t4 source=s4 tag0=w88 tag1=w72 tag2=w0 tag3=w49 |Metrics age:43 length:0.828 ctr:0.0245
|Article id=a110x757 topic=t5 source=s26 tag0=w42 tag1=w702 tag2=w1 tag3=w17 |Metrics age:9.2 length:0.033 ctr:0.0522
|Article id=a110x1528 topic=t6 source=s0 tag0=w58 tag1=w7 tag2=w1463 tag3=w119 |Metrics age:27.9 length:0.287 ctr:0.0842
|Article id=a110x724 topic=t8 source=s40 tag0=w74 tag1=w0 tag2=w1 tag3=w196 |Metrics age:25.1 length:0.951 ctr:0.014
|Article id=a110x419 topic=t5 source=s29 tag0=w2971 tag1=w8 tag2=w0 tag3=w2 |Metrics age:4.8 length:0.881 ctr:0.0411
|Article id=a110x1443 topic=t5 source=s57 tag0=w631 tag1=w59 tag2=w23 tag3=w6 |Metrics age:45.4 length:0.274 ctr:0.0381
|Article id=a110x1790 topic=t6 source=s7 tag0=w811 tag1=w22 tag2=w532 tag3=w0 |Metrics age:14.5 length:0.264 ctr:0.0039
|Article id=a110x682 topic=t10 source=s2 tag0=w524 tag1=w2145 tag2=w68 tag3=w12 |Metrics age:0.9 length:0.78 ctr:0.0413
|Article id=a110x1086 topic=t9 source=s0 tag0=w0 tag1=w2144 tag2=w6 tag3=w4 |Metrics age:37.1 length:0.617 ctr:0.0616
0:0:0.525 |Article id=a110x578 topic=t5 source=s28 tag0=w0 tag1=w24 tag2=w3 tag3=w1 |Metrics age:11.5 length:0.081 ctr:0.0944
|Article id=a110x806 topic=t11 source=s15 tag0=w3 tag1=w33 tag2=w96 tag3=w24 |Metrics age:29.6 length:0.336 ctr:0.0221
|Article id=a110x455 topic=t1 source=s6 tag0=w297 tag1=w43 tag2=w1 tag3=w44 |Metrics age:25.4 length:0.72 ctr:0.0628
|Article id=a110x106 topic=t6 source=s30 tag0=w26 tag1=w112 tag2=w0 tag3=w2488 |Metrics age:3.5 length:0.831 ctr:0.0105
|Article id=a110x337 topic=t8 source=s1 tag0=w207 tag1=w21 tag2=w358 tag3=w36 |Metrics age:40.5 length:0.783 ctr:0.0043
|Article id=a110x912 topic=t6 source=s0 tag0=w1393 tag1=w0 tag2=w93 tag3=w973 |Metrics age:4 length:0.626 ctr:0.0745
|Article id=a110x300 topic=t7 source=s1 tag0=w1 tag1=w107 tag2=w8 tag3=w2 |Metrics age:45 length:0.366 ctr:0.0535
|Article id=a110x885 topic=t9 source=s25 tag0=w31 tag1=w2215 tag2=w12 tag3=w1208 |Metrics age:22.3 length:0.653 ctr:0.0133
|Article id=a110x1908 topic=t1 source=s1 tag0=w605 tag1=w30 tag2=w60 tag3=w115 |Metrics age:15.4 length:0.417 ctr:0.0649
|Article id=a110x1387 topic=t5 source=s2 tag0=w9 tag1=w149 tag2=w2810 tag3=w96 |Metrics age:5.7 length:0.785 ctr:0.0229

shared |User segment=g7 country=c52 id=u110x2988 read0=w2 read1=w1 read2=w21 read3=w145 read4=w7 read5=w5 read6=w1983 e0:-1.318 e1:0.5002 e2:1.4412 e3:-1.0557 |Visit device=d2 hour=h18 weekday=w1 referrer=r9
|Article id=a110x1586 topic=t9 source=s8 tag0=w2363 tag1=w1 tag2=w36 tag3=w34 |Metrics age:4.3 length:0.118 ctr:0.0789
|Article id=a110x193 topic=t2 source=s51 tag0=w34 tag1=w2236 tag2=w5 tag3=w0 |Metrics age:22 length:0.976 ctr:0.0979
0:0:0.525 |Article id=a110x1195 topic=t0 source=s44 tag0=w275 tag1=w23 tag2=w33 tag3=w0 |Metrics age:30.4 length:0.9 ctr:0.1008
|Article id=a110x1342 topic=t10 source=s2 tag0=w9 tag1=w955 tag2=w39 tag3=w50 |Metrics age:11.3 length:0.05 ctr:0.0594
|Article id=a110x905 topic=t10 source=s3 tag0=w5 tag1=w36 tag2=w369 tag3=w189 |Metrics age:14.3 length:0.738 ctr:0.0659
|Article id=a110x629 topic=t2 source=s7 tag0=w11 tag1=w191 tag2=w5 tag3=w3 |Metrics age:21.2 length:0.544 ctr:0.029
|Article id=a110x1364 topic=t11 source=s9 tag0=w73 tag1=w922 tag2=w62 tag3=w1 |Metrics age:35.8 length:0.419 ctr:0.0874
|Article id=a110x1507 topic=t11 source=s0 tag0=w232 tag1=w1429 tag2=w0 tag3=w1 |Metrics age:22.6 length:0.767 ctr:0.0087
|Article id=a110x755 topic=t0 source=s15 tag0=w303 tag1=w152 tag2=w0 tag3=w5 |Metrics age:43.2 length:0.174 ctr:0.0587
|Article id=a110x34 topic=t2 source=s20 tag0=w21 tag1=w5 tag2=w2096 tag3=w69 |Metrics age:17.4 length:0.499 ctr:0.005
|Article id=a110x1304 topic=t3 source=s4 tag0=w587 tag1=w39 tag2=w1435 tag3=w11 |Metrics age:20.5 length:0.018 ctr:0.0614
|Article id=a110x1247 topic=t4 source=s50 tag0=w114 tag1=w4 tag2=w337 tag3=w20 |Metrics age:9.5 length:0.099 ctr:0.0184
|Article id=a110x1130 topic=t3 source=s20 tag0=w1 tag1=w45 tag2=w3 tag3=w9 |Metrics age:27.1 length:0.982 ctr:0.039
|Article id=a110x1322 topic=t3 source=s6 tag0=w572 tag1=w2718 tag2=w4 tag3=w5 |Metrics age:21.6 length:0.374 ctr:0.0223
|Article id=a110x311 topic=t1 source=s1 tag0=w2184 tag1=w10 tag2=w0 tag3=w988 |Metrics age:5.6 length:0.132 ctr:0.0948
|Article id=a110x408 topic=t11 source=s23 tag0=w16 tag1=w150 tag2=w149 tag3=w231 |Metrics age:3.5 length:0.116 ctr:0.0108
|Article id=a110x267 topic=t7 source=s0 tag0=w84 tag1=w177 tag2=w8 tag3=w134 |Metrics age:16.3 length:1.004 ctr:0.0998
|Article id=a110x409 topic=t11 source=s5 tag0=w389 tag1=w115 tag2=w1 tag3=w1 |Metrics age:42.5 length:0.861 ctr:0.0379
|Article id=a110x125 topic=t4 source=s17 tag0=w520 tag1=w308 tag2=w59 tag3=w415 |Metrics age:40.5 length:0.778 ctr:0.0921
|Article id=a110x1024 topic=t0 source=s9 tag0=w2 tag1=w303 tag2=w4 tag3=w110 |Metrics age:25.1 length:0.139 ctr:0.0057

shared |User segment=g4 country=c5 id=u110x471 read0=w1223 read1=w188 read2=w2916 read3=w482 read4=w0 read5=w1908 read6=w2550 e0:1.3671 e1:0.8764 e2:-0.1532 e3:-0.4321 |Visit device=d0 hour=h6 weekday=w0 referrer=r10
|Article id=a110x711 topic=t3 source=s26 tag0=w218 tag1=w254 tag2=w16 tag3=w62 |Metrics age:2.9 length:0.926 ctr:0.012
|Article id=a110x1986 topic=t3 source=s1 tag0=w59 tag1=w14 tag2=w46 tag3=w2 |Metrics age:3.1 length:0.245 ctr:0.0031
|Article id=a110x148 topic=t10 source=s9 tag0=w135 tag1=w256 tag2=w1811 tag3=w11 |Metrics age:12.8 length:0.016 ctr:0.041
|Article id=a110x1041 topic=t9 source=s1 tag0=w25 tag1=w1 tag2=w2760 tag3=w839 |Metrics age:22.3 length:0.28 ctr:0.0857
|Article id=a110x1590 topic=t1 source=s4 tag0=w1248 tag1=w452 tag2=w129 tag3=w22 |Metrics age:39.9 length:0.761 ctr:0.0353
|Article id=a110x893 topic=t3 source=s0 tag0=w145 tag1=w507 tag2=w5 tag3=w15 |Metrics age:22.7 length:0.503 ctr:0.045
|Article id=a110x1450 topic=t1 source=s1 tag0=w1545 tag1=w164 tag2=w14 tag3=w1056 |Metrics age:15.8 length:0.635 ctr:0.0148
|Article id=a110x896 topic=t2 source=s24 tag0=w619 tag1=w8 tag2=w73 tag3=w749 |Metrics age:9.1 length:0.607 ctr:0.0652
|Article id=a110x1359 topic=t11 source=s12 tag0=w6 tag1=w9 tag2=w52 tag3=w7 |Metrics age:6.2 length:0.988 ctr:0.0567
|Article id=a110x220 topic=t4 source=s8 tag0=w1452 tag1=w281 tag2=w335 tag3=w484 |Metrics age:9.8 length:0.338 ctr:0.0555
|Article id=a110x790 topic=t7 source=s0 tag0=w1236 tag1=w7 tag2=w2435 tag3=w383 |Metrics age:20.2 length:0.883 ctr:0.0859
0:0:0.525 |Article id=a110x486 topic=t0 source=s0 tag0=w43 tag1=w95 tag2=w186 tag3=w39 |Metrics age:45.8 length:1.006 ctr:0.0975
|Article id=a110x1610 topic=t1 source=s7 tag0=w20 tag1=w13 tag2=w410 tag3=w11 |Metrics age:45.5 length:0.444 ctr:0.0362
|Article id=a110x1434 topic=t1 source=s3 tag0=w10 tag1=w4 tag2=w30 tag3=w114 |Metrics age:6.4 length:0.554 ctr:0.0835
|Article id=a110x520 topic=t8 source=s1 tag0=w51 tag1=w24 tag2=w755 tag3=w0 |Metrics age:46.6 length:1.006 ctr:0.0106
|Article id=a110x1082 topic=t9 source=s1 tag0=w778 tag1=w54 tag2=w1171 tag3=w85 |Metrics age:42.5 length:0.463 ctr:0.0408
|Article id=a110x1327 topic=t3 source=s33 tag0=w406 tag1=w0 tag2=w481 tag3=w141 |Metrics age:24.6 length:0.825 ctr:0.0825
|Article id=a110x1794 topic=t6 source=s0 tag0=w17 tag1=w42 tag2=w26 tag3=w116 |Metrics age:34.3 length:0.637 ctr:0.0818
|Article id=a110x405 topic=t1 source=s6 tag0=w0 tag1=w21 tag2=w0 tag3=w6 |Metrics age:11.6 length:0.069 ctr:0.0116
|Article id=a110x497 topic=t3 source=s18 tag0=w102 tag1=w256 tag2=w622 tag3=w111 |Metrics age:30 length:0.888 ctr:0.0455

shared |User segment=g5 country=c4 id=u110x18 read0=w4 read1=w2247 read2=w0 read3=w87 read4=w0 read5=w53 read6=w0 e0:-1.8135 e1:-0.2468 e2:-0.3022 e3:-0.0729 |Visit device=d2 hour=h22 weekday=w5 referrer=r14
|Article id=a110x1379 topic=t1 source=s0 tag0=w1282 tag1=w886 tag2=w1395 tag3=w23 |Metrics age:20 length:0.087 ctr:0.0876
|Article id=a110x1847 topic=t7 source=s14 tag0=w143 tag1=w1128 tag2=w0 tag3=w2 |Metrics age:46.7 length:0.591 ctr:0.0034
|Article id=a110x389 topic=t3 source=s0 tag0=w35 tag1=w1 tag2=w11 tag3=w1439 |Metrics age:44.5 length:0.74 ctr:0.0417
|Article id=a110x372 topic=t8 source=s7 tag0=w163 tag1=w34 tag2=w1202 tag3=w32 |Metrics age:6.3 length:0.533 ctr:0.0775
|Article id=a110x185 topic=t1 source=s13 tag0=w124 tag1=w602 tag2=w1401 tag3=w17 |Metrics age:47.3 length:0.818 ctr:0.0935
|Article id=a110x613 topic=t7 source=s4 tag0=w549 tag1=w108 tag2=w3 tag3=w10 |Metrics age:20.1 length:0.509 ctr:0.0123
|Article id=a110x899 topic=t6 source=s52 tag0=w1549 tag1=w1231 tag2=w6 tag3=w1356 |Metrics age:25.9 length:0.109 ctr:0.0626
|Article id=a110x1974 topic=t4 source=s2 tag0=w31 tag1=w1768 tag2=w2027 tag3=w0 |Metrics age:19.1 length:0.633 ctr:0.0539
|Article id=a110x80 topic=t5 source=s12 tag0=w149 tag1=w15 tag2=w496 tag3=w214 |Metrics age:8.2 length:0.102 ctr:0.058
|Article id=a110x1194 topic=t7 source=s3 tag0=w1605 tag1=w0 tag2=w800 tag3=w0 |Metrics age:5.7 length:0.047 ctr:0.0959
|Article id=a110x211 topic=t6 source=s35 tag0=w75 tag1=w6 tag2=w1 tag3=w1840 |Metrics age:29.4 length:0.597 ctr:0.0563
|Article id=a110x438 topic=t8 source=s1 tag0=w5 tag1=w4 tag2=w21 tag3=w33 |Metrics age:10.7 length:0.737 ctr:0.0381
|Article id=a110x1425 topic=t2 source=s0 tag0=w11 tag1=w0 tag2=w367 tag3=w25 |Metrics age:3.6 length:0.957 ctr:0.0035
|Article id=a110x933 topic=t7 source=s51 tag0=w4 tag1=w0 tag2=w814 tag3=w33 |Metrics age:18.8 length:0.71 ctr:0.0526
|Article id=a110x1043 topic=t10 source=s33 tag0=w5 tag1=w2 tag2=w220 tag3=w293 |Metrics age:7.6 length:0.989 ctr:0.0763
|Article id=a110x777 topic=t6 source=s41 tag0=w257 tag1=w0 tag2=w4 tag3=w1608 |Metrics age:14.6 length:0.859 ctr:0.0569
|Article id=a110x929 topic=t11 source=s14 tag0=w74 tag1=w37 tag2=w2 tag3=w1783 |Metrics age:14.7 length:0.546 ctr:0.0325
|Article id=a110x1331 topic=t6 source=s5 tag0=w4 tag1=w16 tag2=w177 tag3=w2274 |Metrics age:24 length:0.386 ctr:0.0847
0:0:0.025 |Article id=a110x1713 topic=t10 source=s35 tag0=w327 tag1=w789 tag2=w74 tag3=w865 |Metrics age length:0.035 ctr:0.0645
|Article id=a110x615 topic=t5 source=s9 tag0=w14 tag1=w1770 tag2=w2 tag3=w10 |Metrics age:32 length:0.236 ctr:0.0835

shared |User segment=g2 country=c0 id=u110x75 read0=w60 read1=w1 read2=w1332 read3=w91 read4=w279 read5=w40 read6=w203 e0:-0.8734 e1:0.4543 e2:2.4965 e3:-0.3455 |Visit device=d2 hour=h23 weekday=w5 referrer=r14
|Article id=a110x137 topic=t0 source=s2 tag0=w39 tag1=w5 tag2=w965 tag3=w148 |Metrics age:41 length:0.895 ctr:0.0548
|Article id=a110x799 topic=t5 source=s0 tag0=w5 tag1=w486 tag2=w2588 tag3=w3 |Metrics age:21.9 length:0.636 ctr:0.007
|Article id=a110x518 topic=t7 source=s0 tag0=w19 tag1=w383 tag2=w14 tag3=w7 |Metrics age:5.9 length:0.636 ctr:0.0627
|Article id=a110x1600 topic=t5 source=s3 tag0=w47 tag1=w9 tag2=w23 tag3=w2996 |Metrics age:43.9 length:0.312 ctr:0.0894
|Article id=a110x1576 topic=t4 source=s1 tag0=w21 tag1=w15 tag2=w1700 tag3=w13 |Metrics age:8.8 length:0.746 ctr:0.0517
|Article id=a110x541 topic=t3 source=s48 tag0=w9 tag1=w1669 tag2=w732 tag3=w89 |Metrics age:24.4 length:0.622 ctr:0.0835
|Article id=a110x71 topic=t3 source=s1 tag0=w10 tag1=w3 tag2=w96 tag3=w157 |Metrics age:31.8 length:0.917 ctr:0.0864
0:-1:0.025 |Article id=a110x1878 topic=t11 source=s43 tag0=w77 tag1=w17 tag2=w929 tag3=w2 |Metrics age:11.3 length:0.959 ctr:0.0417
|Article id=a110x1382 topic=t1 source=s5 tag0=w20 tag1=w15 tag2=w7 tag3=w5 |Metrics age:4.8 length:0.871 ctr:0.0722
|Article id=a110x1119 topic=t6 source=s38 tag0=w23 tag1=w413 tag2=w1 tag3=w90 |Metrics age:43.8 length:0.488 ctr:0.0247
|Article id=a110x1719 topic=t7 source=s20 tag0=w44 tag1=w0 tag2=w78 tag3=w9 |Metrics age:48 length:0.968 ctr:0.0972
|Article id=a110x1065 topic=t6 source=s1 tag0=w27 tag1=w2122 tag2=w89 tag3=w494 |Metrics age:38.8 length:0.737 ctr:0.0046
|Article id=a110x1123 topic=t3 source=s34 tag0=w12 tag1=w0 tag2=w85 tag3=w1347 |Metrics age:39.9 length:0.334 ctr:0.0039
|Article id=a110x1792 topic=t11 source=s52 tag0=w362 tag1=w1561 tag2=w22 tag3=w298 |Metrics age:37 length:0.995 ctr:0.0668
|Article id=a110x815 topic=t8 source=s6 tag0=w1 tag1=w2207 tag2=w1 tag3=w97 |Metrics age:8.3 length:0.637 ctr:0.0735
|Article id=a110x1399 topic=t3 source=s0 tag0=w7 tag1=w3 tag2=w5 tag3=w213 |Metrics age:21.5 length:0.155 ctr:0.0192
|Article id=a110x915 topic=t0 source=s0 tag0=w51 tag1=w294 tag2=w128 tag3=w6 |Metrics age:15.7 length:0.146 ctr:0.0651
|Article id=a110x307 topic=t11 source=s3 tag0=w670 tag1=w1125 tag2=w1141 tag3=w8 |Metrics age:28.7 length:0.264 ctr:0.0564
|Article id=a110x85 topic=t2 source=s1 tag0=w5 tag1=w834 tag2=w1 tag3=w6 |Metrics age:7.6 length:1.005 ctr:0.0765
|Article id=a110x830 topic=t0 source=s6 tag0=w25 tag1=w67 tag2=w276 tag3=w17 |Metrics age:40.9 length:0.284 ctr:0.0897

shared |User segment=g5 country=c5 id=u110x23654 read0=w1600 read1=w0 read2=w4 read3=w945 read4=w2921 read5=w981 read6=w29 e0:0.0194 e1:-1.5786 e2:0.5317 e3:0.3908 |Visit device=d1 hour=h14 weekday=w2 referrer=r13
|Article id=a110x1615 topic=t1 source=s2 tag0=w337 tag1=w57 tag2=w25 tag3=w46 |Metrics age:7.6 length:0.532 ctr:0.0892
0:0:0.025 |Article id=a110x1094 topic=t2 source=s2 tag0=w234 tag1=w34 tag2=w1762 tag3=w5 |Metrics age:7.8 length:0.108 ctr:0.0868
|Article id=a110x1883 topic=t4 source=s0 tag0=w480 tag1=w587 tag2=w1273 tag3=w149 |Metrics age:24.4 length:0.954 ctr:0.0088
|Article id=a110x955 topic=t11 source=s0 tag0=w1 tag1=w152 tag2=w2619 tag3=w1232 |Metrics age:5 length:0.332 ctr:0.1005
|Article id=a110x1393 topic=t2 source=s5 tag0=w0 tag1=w28 tag2=w283 tag3=w856 |Metrics age:15.9 length:0.744 ctr:0.0409
|Article id=a110x668 topic=t10 source=s1 tag0=w1 tag1=w78 tag2=w328 tag3=w171 |Metrics age:43 length:0.107 ctr:0.0017
|Article id=a110x52 topic=t6 source=s1 tag0=w830 tag1=w80 tag2=w1056 tag3=w1 |Metrics age:27.4 length:0.548 ctr:0.0105
|Article id=a110x96 topic=t6 source=s4 tag0=w710 tag1=w23 tag2=w59 tag3=w3 |Metrics age:42.9 length:0.72 ctr:0.023
|Article id=a110x1234 topic=t7 source=s0 tag0=w1240 tag1=w1745 tag2=w1 tag3=w4 |Metrics age:40 length:0.862 ctr:0.0235
|Article id=a110x1729 topic=t6 source=s5 tag0=w0 tag1=w409 tag2=w1137 tag3=w0 |Metrics age:19.3 length:0.386 ctr:0.0695
|Article id=a110x1641 topic=t0 source=s9 tag0=w553 tag1=w1252 tag2=w92 tag3=w1129 |Metrics age:23.6 length:0.628 ctr:0.0658
|Article id=a110x536 topic=t8 source=s4 tag0=w81 tag1=w6 tag2=w0 tag3=w2165 |Metrics age:36.8 length:0.061 ctr:0.01
|Article id=a110x524 topic=t4 source=s2 tag0=w1772 tag1=w85 tag2=w17 tag3=w382 |Metrics age:31.5 length:0.61 ctr:0.0617
|Article id=a110x1259 topic=t11 source=s29 tag0=w43 tag1=w173 tag2=w7 tag3=w1 |Metrics age:35.6 length:0.865 ctr:0.0682
|Article id=a110x1303 topic=t7 source=s20 tag0=w0 tag1=w0 tag2=w1377 tag3=w123 |Metrics age:3.4 length:0.782 ctr:0.031
|Article id=a110x1952 topic=t8 source=s6 tag0=w7 tag1=w1 tag2=w2 tag3=w2754 |Metrics age length:0.494 ctr:0.0682
|Article id=a110x720 topic=t11 source=s2 tag0=w67 tag1=w13 tag2=w25 tag3=w48 |Metrics age:29 length:0.471 ctr:0.1004
|Article id=a110x1895 topic=t7 source=s4 tag0=w35 tag1=w175 tag2=w1357 tag3=w7 |Metrics age:30.1 length:0.857 ctr:0.0244
|Article id=a110x300 topic=t7 source=s1 tag0=w1 tag1=w107 tag2=w8 tag3=w2 |Metrics age:45 length:0.366 ctr:0.0535
|Article id=a110x577 topic=t9 source=s46 tag0=w1038 tag1=w470 tag2=w0 tag3=w3 |Metrics age:18.3 length:1.004 ctr:0.0373

shared |User segment=g7 country=c84 id=u110x30 read0=w36 read1=w5 read2=w415 read3=w0 read4=w15 read5=w476 read6=w2268 e0:-1.1133 e1:-1.3603 e2:-0.4968 e3:0.137 |Visit device=d1 hour=h8 weekday=w2 referrer=r2
|Article id=a110x226 topic=t6 source=s9 tag0=w254 tag1=w152 tag2=w2 tag3=w103 |Metrics age:41.3 length:0.695 ctr:0.0287
|Article id=a110x745 topic=t5 source=s38 tag0=w84 tag1=w2 tag2=w202 tag3=w6 |Metrics age:12.4 length:0.229 ctr:0.0019
0:0:0.025 |Article id=a110x899 topic=t6 source=s52 tag0=w1549 tag1=w1231 tag2=w6 tag3=w1356 |Metrics age:25.9 length:0.109 ctr:0.0626
|Article id=a110x1133 topic=t2 source=s6 tag0=w304 tag1=w0 tag2=w14 tag3=w0 |Metrics age:45.1 length:0.475 ctr:0.0667
|Article id=a110x689 topic=t1 source=s10 tag0=w59 tag1=w5 tag2=w10 tag3=w2 |Metrics age:47.1 length:0.777 ctr:0.0965
|Article id=a110x1343 topic=t2 source=s17 tag0=w2 tag1=w0 tag2=w0 tag3=w1 |Metrics age:11.3 length:0.771 ctr:0.0991
|Article id=a110x1624 topic=t5 source=s20 tag0=w1551 tag1=w565 tag2=w158 tag3=w879 |Metrics age:35 length:0.197 ctr:0.0086
|Article id=a110x844 topic=t5 source=s3 tag0=w6 tag1=w718 tag2=w156 tag3=w10 |Metrics age:23.2 length:0.134 ctr:0.0321
|Article id=a110x1747 topic=t6 source=s11 tag0=w0 tag1=w7 tag2=w141 tag3=w7 |Metrics age:37.9 length:0.133 ctr:0.0751
|Article id=a110x1271 topic=t11 source=s0 tag0=w1 tag1=w983 tag2=w2 tag3=w6 |Metrics age:9 length:0.314 ctr:0.0729
|Article id=a110x213 topic=t6 source=s26 tag0=w18 tag1=w78 tag2=w651 tag3=w25 |Metrics age:9.9 length:0.211 ctr:0.0546
|Article id=a110x1221 topic=t4 source=s13 tag0=w30 tag1=w81 tag2=w0 tag3=w10 |Metrics age:42.9 length:0.905 ctr:0.0684
|Article id=a110x1503 topic=t11 source=s12 tag0=w1068 tag1=w0 tag2=w1069 tag3=w144 |Metrics age:5 length:0.799 ctr:0.0637
|Article id=a110x1833 topic=t5 source=s6 tag0=w1 tag1=w2 tag2=w0 tag3=w1 |Metrics age:33.3 length:0.78 ctr:0.0394
|Article id=a110x1019 topic=t8 source=s9 tag0=w111 tag1=w10 tag2=w1196 tag3=w4 |Metrics age:17.9 length:0.096 ctr:0.0819
|Article id=a110x1388 topic=t7 source=s11 tag0=w0 tag1=w0 tag2=w279 tag3=w2794 |Metrics age:19.7 length:0.108 ctr:0.0663
|Article id=a110x801 topic=t1 source=s3 tag0=w499 tag1=w400 tag2=w15 tag3=w55 |Metrics age:38.9 length:0.508 ctr:0.0757
|Article id=a110x208 topic=t5 source=s1 tag0=w139 tag1=w2 tag2=w21 tag3=w57 |Metrics age:13.1 length:0.947 ctr:0.0513
|Article id=a110x1688 topic=t1 source=s4 tag0=w140 tag1=w5 tag2=w0 tag3=w8 |Metrics age:9.4 length:0.622 ctr:0.0857
|Article id=a110x1100 topic=t1 source=s27 tag0=w594 tag1=w11 tag2=w3 tag3=w1 |Metrics age:42 length:0.69 ctr:0.0752

shared |User segment=g1 country=c0 id=u110x0 read0=w34 read1=w371 read2=w1 read3=w796 read4=w1 read5=w149 read6=w2114 e0:-1.5586 e1:0.3886 e2:0.3223 e3:1.8189 |Visit device=d2 hour=h4 weekday=w3 referrer=r1
|Article id=a110x186 topic=t9 source=s23 tag0=w2 tag1=w4 tag2=w548 tag3=w2 |Metrics age:34.3 length:0.612 ctr:0.0093
|Article id=a110x734 topic=t0 source=s38 tag0=w11 tag1=w76 tag2=w605 tag3=w2696 |Metrics age:8.3 length:0.711 ctr:0.0952
|Article id=a110x1070 topic=t5 source=s7 tag0=w85 tag1=w0 tag2=w2981 tag3=w75 |Metrics age:3.1 length:0.527 ctr:0.0855
|Article id=a110x1951 topic=t10 source=s5 tag0=w381 tag1=w239 tag2=w110 tag3=w2006 |Metrics age:38.5 length:0.223 ctr:0.0957
|Article id=a110x910 topic=t4 source=s2 tag0=w0 tag1=w0 tag2=w4 tag3=w20 |Metrics age:45.9 length:0.63 ctr:0.0192
|Article id=a110x1483 topic=t4 source=s25 tag0=w1646 tag1=w0 tag2=w54 tag3=w12 |Metrics age:43.4 length:0.739 ctr:0.0811
|Article id=a110x1912 topic=t0 source=s4 tag0=w2669 tag1=w103 tag2=w46 tag3=w768 |Metrics age:11.7 length:0.288 ctr:0.0588
|Article id=a110x1198 topic=t2 source=s41 tag0=w266 tag1=w0 tag2=w4 tag3=w3 |Metrics age:11 length:0.152 ctr:0.0466
|Article id=a110x319 topic=t3 source=s9 tag0=w33 tag1=w6 tag2=w211 tag3=w24 |Metrics age:18.3 length:0.351 ctr:0.0648
|Article id=a110x31 topic=t10 source=s13 tag0=w65 tag1=w63 tag2=w0 tag3=w342 |Metrics age:30.4 length:0.688 ctr:0.015
|Article id=a110x1628 topic=t11 source=s0 tag0=w28 tag1=w419 tag2=w578 tag3=w85 |Metrics age:42.4 length:0.729 ctr:0.0249
|Article id=a110x1504 topic=t5 source=s1 tag0=w1 tag1=w20 tag2=w36 tag3=w13 |Metrics age:37 length:0.793 ctr:0.0112
|Article id=a110x1488 topic=t9 source=s47 tag0=w83 tag1=w289 tag2=w4 tag3=w0 |Metrics age:41.6 length:0.909 ctr:0.0357
0:0:0.025 |Article id=a110x408 topic=t11 source=s23 tag0=w16 tag1=w150 tag2=w149 tag3=w231 |Metrics age:3.5 length:0.116 ctr:0.0108
|Article id=a110x1600 topic=t5 source=s3 tag0=w47 tag1=w9 tag2=w23 tag3=w2996 |Metrics age:43.9 length:0.312 ctr:0.0894
|Article id=a110x1547 topic=t4 source=s16 tag0=w1055 tag1=w0 tag2=w10 tag3=w11 |Metrics age:17.6 length:0.529 ctr:0.0808
|Article id=a110x869 topic=t11 source=s6 tag0=w0 tag1=w21 tag2=w1366 tag3=w398 |Metrics age:6.5 length:0.99 ctr:0.0705
|Article id=a110x583 topic=t7 source=s6 tag0=w0 tag1=w5 tag2=w21 tag3=w10 |Metrics age:7.1 length:0.916 ctr:0.0925
|Article id=a110x610 topic=t3 source=s0 tag0=w1 tag1=w778 tag2=w0 tag3=w1169 |Metrics age:30.4 length:0.452 ctr:0.0335
|Article id=a110x74 topic=t6 source=s52 tag0=w36 tag1=w8 tag2=w32 tag3=w87 |Metrics age:12.7 length:0.742 ctr:0.0311

shared |User segment=g3 country=c131 id=u110x4123 read0=w798 read1=w2556 read2=w0 read3=w267 read4=w32 read5=w2 read6=w661 e0:1.2743 e1:-0.5327 e2:-0.7544 e3:-0.7596 |Visit device=d1 hour=h5 weekday=w2 referrer=r8
0:-1:0.025 |Article id=a110x1780 topic=t0 source=s25 tag0=w0 tag1=w2660 tag2=w12 tag3=w14 |Metrics age:4.4 length:0.801 ctr:0.0829
|Article id=a110x1473 topic=t7 source=s1 tag0=w28 tag1=w0 tag2=w86 tag3=w1301 |Metrics age:5.4 length:0.706 ctr:0.0541
|Article id=a110x1579 topic=t10 source=s40 tag0=w1 tag1=w45 tag2=w74 tag3=w75 |Metrics age:46.3 length:0.303 ctr:0.0772
|Article id=a110x1231 topic=t3 source=s17 tag0=w607 tag1=w89 tag2=w22 tag3=w9 |Metrics age:36.5 length:0.303 ctr:0.0858
|Article id=a110x1941 topic=t3 source=s2 tag0=w0 tag1=w35 tag2=w18 tag3=w656 |Metrics age:28.1 length:0.352 ctr:0.0949
|Article id=a110x1713 topic=t10 source=s35 tag0=w327 tag1=w789 tag2=w74 tag3=w865 |Metrics age length:0.035 ctr:0.0645
|Article id=a110x1277 topic=t7 source=s42 tag0=w12 tag1=w312 tag2=w2 tag3=w3 |Metrics age:10 length:0.966 ctr:0.0524
|Article id=a110x964 topic=t7 source=s9 tag0=w89 tag1=w2356 tag2=w10 tag3=w42 |Metrics age:17.2 length:0.331 ctr:0.005
|Article id=a110x1558 topic=t0 source=s9 tag0=w19 tag1=w296 tag2=w10 tag3=w24 |Metrics age:26 length:0.101 ctr:0.0642
|Article id=a110x536 topic=t8 source=s4 tag0=w81 tag1=w6 tag2=w0 tag3=w2165 |Metrics age:36.8 length:0.061 ctr:0.01
|Article id=a110x1853 topic=t4 source=s1 tag0=w447 tag1=w753 tag2=w744 tag3=w132 |Metrics age:12.5 length:0.129 ctr:0.0823
|Article id=a110x153 topic=t3 source=s23 tag0=w834 tag1=w303 tag2=w1 tag3=w2735 |Metrics age:28.7 length:0.367 ctr:0.0559
|Article id=a110x922 topic=t4 source=s3 tag0=w4 tag1=w1 tag2=w40 tag3=w1092 |Metrics age:37.2 length:0.22 ctr:0.0855
|Article id=a110x1667 topic=t9 source=s39 tag0=w471 tag1=w0 tag2=w0 tag3=w2187 |Metrics age:11.4 length:0.98 ctr:0.0172
|Article id=a110x53 topic=t10 source=s1 tag0=w2105 tag1=w92 tag2=w0 tag3=w13 |Metrics age:28.9 length:0.315 ctr:0.0265
|Article id=a110x1925 topic=t11 source=s2 tag0=w3 tag1=w1 tag2=w5 tag3=w2186 |Metrics age:26.5 length:0.957 ctr:0.0783
|Article id=a110x551 topic=t5 source=s0 tag0=w2886 tag1=w342 tag2=w7 tag3=w539 |Metrics age:16.9 length:0.579 ctr:0.047
|Article id=a110x1342 topic=t10 source=s2 tag0=w9 tag1=w955 tag2=w39 tag3=w50 |Metrics age:11.3 length:0.05 ctr:0.0594
|Article id=a110x531 topic=t2 source=s2 tag0=w297 tag1=w5 tag2=w6 tag3=w555 |Metrics age:10.3 length:0.764 ctr:0.084
|Article id=a110x47 topic=t5 source=s9 tag0=w154 tag1=w1069 tag2=w790 tag3=w175 |Metrics age:24.6 length:0.59 ctr:0.0712

shared |User segment=g2 country=c4 id=u110x76 read0=w590 read1=w29 read2=w8 read3=w6 read4=w2297 read5=w2024 read6=w2899 e0:-0.2374 e1:-0.2255 e2:0.1235 e3:1.2602 |Visit device=d0 hour=h14 weekday=w4 referrer=r15
|Article id=a110x155 topic=t1 source=s0 tag0=w13 tag1=w545 tag2=w0 tag3=w17 |Metrics age:10.1 length:0.038 ctr:0.0064
|Article id=a110x1102 topic=t9 source=s0 tag0=w3 tag1=w60 tag2=w17 tag3=w23 |Metrics age:29 length:0.783 ctr:0.0299
|Article id=a110x859 topic=t10 source=s10 tag0=w24 tag1=w82 tag2=w9 tag3=w956 |Metrics age:6.9 length:0.703 ctr:0.0873
|Article id=a110x1703 topic=t9 source=s56 tag0=w229 tag1=w52 tag2=w1 tag3=w102 |Metrics age:29.6 length:0.483 ctr:0.0115
|Article id=a110x1567 topic=t1 source=s21 tag0=w0 tag1=w0 tag2=w13 tag3=w96 |Metrics age:4.2 length:0.903 ctr:0.0632
|Article id=a110x1650 topic=t3 source=s14 tag0=w6 tag1=w4 tag2=w4 tag3=w14 |Metrics age:45.7 length:0.717 ctr:0.0802
|Article id=a110x1553 topic=t7 source=s17 tag0=w10 tag1=w19 tag2=w48 tag3=w3 |Metrics age:31.7 length:1.008 ctr:0.005
|Article id=a110x1795 topic=t7 source=s40 tag0=w767 tag1=w2 tag2=w97 tag3=w78 |Metrics age:7.5 length:0.284 ctr:0.0183
0:-1:0.025 |Article id=a110x1293 topic=t9 source=s1 tag0=w322 tag1=w440 tag2=w2 tag3=w115 |Metrics age:12.9 length:0.212 ctr:0.0796
|Article id=a110x688 topic=t11 source=s3 tag0=w2 tag1=w13 tag2=w294 tag3=w0 |Metrics age:41.3 length:0.116 ctr:0.0227
|Article id=a110x1149 topic=t4 source=s0 tag0=w1991 tag1=w981 tag2=w8 tag3=w3 |Metrics age:6.5 length:0.618 ctr:0.0493
|Article id=a110x1327 topic=t3 source=s33 tag0=w406 tag1=w0 tag2=w481 tag3=w141 |Metrics age:24.6 length:0.825 ctr:0.0825
|Article id=a110x1376 topic=t0 source=s24 tag0=w3 tag1=w1 tag2=w0 tag3=w255 |Metrics age:41.2 length:0.252 ctr:0.0261
|Article id=a110x822 topic=t1 source=s1 tag0=w373 tag1=w682 tag2=w897 tag3=w2975 |Metrics age:18.7 length:0.884 ctr:0.0694
|Article id=a110x1884 topic=t9 source=s39 tag0=w533 tag1=w8 tag2=w1088 tag3=w2627 |Metrics age:25.6 length:0.673 ctr:0.056
|Article id=a110x817 topic=t1 source=s0 tag0=w1224 tag1=w4 tag2=w480 tag3=w6 |Metrics age:28.9 length:0.114 ctr:0.0289
|Article id=a110x492 topic=t2 source=s9 tag0=w558 tag1=w1 tag2=w2 tag3=w244 |Metrics age:44.1 length:0.34 ctr:0.0587
|Article id=a110x1970 topic=t8 source=s8 tag0=w37 tag1=w352 tag2=w3 tag3=w33 |Metrics age:8.9 length:0.588 ctr:0.0606
|Article id=a110x750 topic=t7 source=s4 tag0=w38 tag1=w0 tag2=w54 tag3=w3 |Metrics age:14.8 length:0.756 ctr:0.0228
|Article id=a110x990 topic=t11 source=s0 tag0=w173 tag1=w12 tag2=w5 tag3=w2869 |Metrics age:16.1 length:0.024 ctr:0.0511

shared |User segment=g7 country=c57 id=u110x185 read0=w2 read1=w881 read2=w0 read3=w47 read4=w9 read5=w3 read6=w441 e0:-0.531 e1:1.2021 e2:1.0419 e3:0.1597 |Visit device=d2 hour=h18 weekday=w3 referrer=r1
|Article id=a110x1727 topic=t10 source=s0 tag0=w0 tag1=w42 tag2=w268 tag3=w0 |Metrics age:21.5 length:0.819 ctr:0.017
|Article id=a110x711 topic=t3 source=s26 tag0=w218 tag1=w254 tag2=w16 tag3=w62 |Metrics age:2.9 length:0.926 ctr:0.012
|Article id=a110x1965 topic=t1 source=s13 tag0=w0 tag1=w2 tag2=w16 tag3=w9 |Metrics age:33.5 length:0.029 ctr:0.0882
|Article id=a110x14 topic=t0 source=s0 tag0=w6 tag1=w38 tag2=w34 tag3=w13 |Metrics age:35.1 length:0.42 ctr:0.0511
|Article id=a110x404 topic=t8 source=s20 tag0=w439 tag1=w7 tag2=w1 tag3=w114 |Metrics age:42.2 length:0.919 ctr:0.0962
|Article id=a110x1031 topic=t2 source=s3 tag0=w97 tag1=w15 tag2=w56 tag3=w3 |Metrics age:5.8 length:0.722 ctr:0.0365
|Article id=a110x558 topic=t10 source=s45 tag0=w198 tag1=w0 tag2=w2761 tag3=w95 |Metrics age:35.6 length:0.756 ctr:0.0064
|Article id=a110x140 topic=t7 source=s42 tag0=w8 tag1=w2 tag2=w51 tag3=w30 |Metrics age:17.2 length:0.138 ctr:0.0343
|Article id=a110x1504 topic=t5 source=s1 tag0=w1 tag1=w20 tag2=w36 tag3=w13 |Metrics age:37 length:0.793 ctr:0.0112
0:0:0.525 |Article id=a110x1289 topic=t11 source=s42 tag0=w4 tag1=w346 tag2=w498 tag3=w2772 |Metrics age length:0.211 ctr:0.0999
|Article id=a110x1059 topic=t8 source=s10 tag0=w0 tag1=w3 tag2=w14 tag3=w8 |Metrics age:25.3 length:0.15 ctr:0.0522
|Article id=a110x1529 topic=t1 source=s5 tag0=w790 tag1=w7 tag2=w2 tag3=w44 |Metrics age:1.3 length:0.358 ctr:0.0364
|Article id=a110x1515 topic=t9 source=s1 tag0=w1556 tag1=w0 tag2=w7 tag3=w596 |Metrics age:31.7 length:0.501 ctr:0.0844
|Article id=a110x360 topic=t9 source=s41 tag0=w392 tag1=w6 tag2=w1 tag3=w0 |Metrics age:38.6 length:0.239 ctr:0.0473
|Article id=a110x169 topic=t5 source=s3 tag0=w93 tag1=w1420 tag2=w78 tag3=w168 |Metrics age:15.7 length:0.462 ctr:0.0447
|Article id=a110x1453 topic=t9 source=s0 tag0=w181 tag1=w0 tag2=w131 tag3=w16 |Metrics age:22.2 length:0.141 ctr:0.012
|Article id=a110x1885 topic=t2 source=s9 tag0=w608 tag1=w6 tag2=w111 tag3=w16 |Metrics age:14.9 length:0.555 ctr:0.081
|Article id=a110x1476 topic=t11 source=s12 tag0=w85 tag1=w1498 tag2=w355 tag3=w120 |Metrics age:10.5 length:0.156 ctr:0.0744
|Article id=a110x1723 topic=t10 source=s36 tag0=w279 tag1=w8 tag2=w277 tag3=w98 |Metrics age:45.3 length:0.386 ctr:0.0103
|Article id=a110x146 topic=t4 source=s0 tag0=w6 tag1=w13 tag2=w0 tag3=w35 |Metrics age:44.2 length:0.051 ctr:0.068

shared |User segment=g6 country=c32 id=u110x36932 read0=w2 read1=w158 read2=w1256 read3=w0 read4=w695 read5=w50 read6=w1140 e0:0.1522 e1:0.9305 e2:-0.1889 e3:-1.9622 |Visit device=d1 hour=h20 weekday=w2 referrer=r8
|Article id=a110x261 topic=t7 source=s0 tag0=w6 tag1=w4 tag2=w1288 tag3=w32 |Metrics age:38.4 length:0.786 ctr:0.0849
|Article id=a110x19 topic=t7 source=s3 tag0=w98 tag1=w2534 tag2=w101 tag3=w1257 |Metrics age:0.2 length:0.814 ctr:0.0678
|Article id=a110x1566 topic=t2 source=s22 tag0=w1743 tag1=w2859 tag2=w2 tag3=w14 |Metrics age:13.4 length:0.625 ctr:0.075
|Article id=a110x1478 topic=t2 source=s1 tag0=w7 tag1=w109 tag2=w653 tag3=w606 |Metrics age:0.8 length:0.476 ctr:0.0044
|Article id=a110x805 topic=t2 source=s0 tag0=w1 tag1=w116 tag2=w408 tag3=w2907 |Metrics age:18.4 length:0.758 ctr:0.0423
|Article id=a110x780 topic=t11 source=s0 tag0=w1 tag1=w0 tag2=w6 tag3=w1 |Metrics age:27.5 length:0.534 ctr:0.0067
|Article id=a110x152 topic=t11 source=s3 tag0=w1641 tag1=w1694 tag2=w238 tag3=w1497 |Metrics age:41.3 length:0.825 ctr:0.0147
|Article id=a110x1191 topic=t6 source=s26 tag0=w3 tag1=w256 tag2=w11 tag3=w1123 |Metrics age:8.5 length:0.502 ctr:0.0216
|Article id=a110x1849 topic=t4 source=s0 tag0=w21 tag1=w2794 tag2=w12 tag3=w47 |Metrics age:45.8 length:0.078 ctr:0.0868
|Article id=a110x1344 topic=t3 source=s10 tag0=w1781 tag1=w1 tag2=w1129 tag3=w7 |Metrics age:33.6 length:0.347 ctr:0.0234
|Article id=a110x662 topic=t5 source=s58 tag0=w327 tag1=w95 tag2=w73 tag3=w11 |Metrics age:16.8 length:0.2 ctr:0.0195
|Article id=a110x254 topic=t6 source=s3 tag0=w118 tag1=w0 tag2=w565 tag3=w1763 |Metrics age:37.6 length:0.18 ctr:0.0075
|Article id=a110x1208 topic=t3 source=s12 tag0=w1 tag1=w280 tag2=w555 tag3=w3 |Metrics age:21.2 length:0.211 ctr:0.0355
|Article id=a110x524 topic=t4 source=s2 tag0=w1772 tag1=w85 tag2=w17 tag3=w382 |Metrics age:31.5 length:0.61 ctr:0.0617
|Article id=a110x463 topic=t1 source=s1 tag0=w72 tag1=w197 tag2=w7 tag3=w0 |Metrics age:7.8 length:0.909 ctr:0.0226
0:0:0.525 |Article id=a110x225 topic=t0 source=s38 tag0=w1004 tag1=w27 tag2=w34 tag3=w361 |Metrics age:40.3 length:0.953 ctr:0.0995
|Article id=a110x868 topic=t7 source=s0 tag0=w51 tag1=w1358 tag2=w165 tag3=w291 |Metrics age:11.7 length:0.951 ctr:0.0483
|Article id=a110x1229 topic=t6 source=s26 tag0=w42 tag1=w2572 tag2=w0 tag3=w0 |Metrics age:10.6 length:0.452 ctr:0.0516
|Article id=a110x1379 topic=t1 source=s0 tag0=w1282 tag1=w886 tag2=w1395 tag3=w23 |Metrics age:20 length:0.087 ctr:0.0876
|Article id=a110x1430 topic=t1 source=s21 tag0=w375 tag1=w0 tag2=w0 tag3=w30 |Metrics age:30.8 length:0.316 ctr:0.0571

shared |User segment=g4 country=c5 id=u110x1 read0=w7 read1=w101 read2=w31 read3=w17 read4=w1 read5=w0 read6=w109 e0:0.4099 e1:-0.5732 e2:-1.1009 e3:1.6997 |Visit device=d1 hour=h17 weekday=w5 referrer=r13
|Article id=a110x1983 topic=t9 source=s0 tag0=w2296 tag1=w237 tag2=w0 tag3=w88 |Metrics age:20.7 length:0.835 ctr:0.0257
|Article id=a110x685 topic=t0 source=s34 tag0=w10 tag1=w0 tag2=w4 tag3=w70 |Metrics age:28.4 length:0.469 ctr:0.0198
|Article id=a110x728 topic=t0 source=s1 tag0=w36 tag1=w158 tag2=w49 tag3=w1118 |Metrics age:38.8 length:0.543 ctr:0.0086
|Article id=a110x482 topic=t8 source=s18 tag0=w706 tag1=w244 tag2=w21 tag3=w3 |Metrics age:13.4 length:1.007 ctr:0.0678
|Article id=a110x1073 topic=t4 source=s6 tag0=w285 tag1=w402 tag2=w3 tag3=w2868 |Metrics age:39.4 length:0.085 ctr:0.0313
|Article id=a110x1292 topic=t11 source=s3 tag0=w0 tag1=w44 tag2=w274 tag3=w378 |Metrics age:44.3 length:0.882 ctr:0.0204
|Article id=a110x237 topic=t8 source=s1 tag0=w51 tag1=w2126 tag2=w74 tag3=w433 |Metrics age:16.7 length:0.936 ctr:0.0398
|Article id=a110x660 topic=t8 source=s9 tag0=w46 tag1=w2220 tag2=w146 tag3=w1223 |Metrics age:43 length:0.013 ctr:0.0073
|Article id=a110x1409 topic=t3 source=s3 tag0=w55 tag1=w37 tag2=w2 tag3=w1386 |Metrics age:29.6 length:0.267 ctr:0.004
|Article id=a110x1770 topic=t1 source=s0 tag0=w1592 tag1=w7 tag2=w793 tag3=w179 |Metrics age:10.1 length:0.988 ctr:0.026
|Article id=a110x1684 topic=t10 source=s30 tag0=w23 tag1=w1336 tag2=w86 tag3=w93 |Metrics age:13 length:0.723 ctr:0.0107
|Article id=a110x1954 topic=t10 source=s12 tag0=w300 tag1=w445 tag2=w337 tag3=w1056 |Metrics age:41.1 length:0.653 ctr:0.0303
|Article id=a110x808 topic=t4 source=s0 tag0=w1141 tag1=w6 tag2=w18 tag3=w791 |Metrics age:31.4 length:0.17 ctr:0.0368
|Article id=a110x1914 topic=t1 source=s0 tag0=w13 tag1=w2 tag2=w146 tag3=w0 |Metrics age:46.8 length:0.709 ctr:0.0176
|Article id=a110x845 topic=t2 source=s24 tag0=w5 tag1=w979 tag2=w303 tag3=w10 |Metrics age:26.5 length:0.72 ctr:0.0768
|Article id=a110x1938 topic=t7 source=s4 tag0=w686 tag1=w0 tag2=w518 tag3=w311 |Metrics age:10.9 length:0.257 ctr:0.0551
|Article id=a110x73 topic=t9 source=s15 tag0=w491 tag1=w678 tag2=w19 tag3=w61 |Metrics age:3 length:0.54 ctr:0.0185
|Article id=a110x467 topic=t10 source=s1 tag0=w9 tag1=w8 tag2=w1226 tag3=w26 |Metrics age:47.6 length:0.473 ctr:0.0296
|Article id=a110x1345 topic=t10 source=s11 tag0=w5 tag1=w924 tag2=w57 tag3=w576 |Metrics age:19.5 length:0.491 ctr:0.0428
0:0:0.525 |Article id=a110x877 topic=t4 source=s0 tag0=w0 tag1=w5 tag2=w13 tag3=w1 |Metrics age:42 length:0.451 ctr:0.1004

shared |User segment=g5 country=c9 id=u110x11899 read0=w1268 read1=w52 read2=w172 read3=w32 read4=w169 read5=w0 read6=w49 e0:0.7639 e1:1.3091 e2:1.0532 e3:1.0716 |Visit device=d0 hour=h6 weekday=w6 referrer=r10
|Article id=a110x1552 topic=t8 source=s10 tag0=w2 tag1=w87 tag2=w6 tag3=w1 |Metrics age:15.7 length:0.343 ctr:0.0444
|Article id=a110x612 topic=t4 source=s19 tag0=w0 tag1=w7 tag2=w214 tag3=w542 |Metrics age:8.7 length:0.752 ctr:0.0888
|Article id=a110x1616 topic=t1 source=s0 tag0=w27 tag1=w1942 tag2=w81 tag3=w2526 |Metrics age:3.2 length:0.432 ctr:0.0922
|Article id=a110x1363 topic=t7 source=s0 tag0=w50 tag1=w299 tag2=w816 tag3=w0 |Metrics age:11 length:0.392 ctr:0.0202
|Article id=a110x1097 topic=t1 source=s13 tag0=w203 tag1=w1 tag2=w0 tag3=w38 |Metrics age:19.3 length:0.987 ctr:0.031
|Article id=a110x1492 topic=t10 source=s6 tag0=w647 tag1=w11 tag2=w154 tag3=w29 |Metrics age:6.2 length:0.54 ctr:0.0467
|Article id=a110x445 topic=t11 source=s37 tag0=w1142 tag1=w1 tag2=w1447 tag3=w351 |Metrics age:43.3 length:0.542 ctr:0.0819
|Article id=a110x1512 topic=t1 source=s2 tag0=w130 tag1=w18 tag2=w29 tag3=w66 |Metrics age:21.3 length:0.826 ctr:0.0797
0:0:0.525 |Article id=a110x1397 topic=t1 source=s6 tag0=w4 tag1=w1957 tag2=w469 tag3=w0 |Metrics age:46.1 length:0.879 ctr:0.0981
|Article id=a110x1854 topic=t6 source=s2 tag0=w366 tag1=w170 tag2=w2 tag3=w1667 |Metrics age:5.7 length:0.27 ctr:0.0712
|Article id=a110x857 topic=t11 source=s3 tag0=w12 tag1=w527 tag2=w71 tag3=w239 |Metrics age:40.5 length:0.719 ctr:0.0658
|Article id=a110x1890 topic=t0 source=s33 tag0=w854 tag1=w383 tag2=w193 tag3=w13 |Metrics age:4.6 length:0.33 ctr:0.0114
|Article id=a110x66 topic=t7 source=s5 tag0=w300 tag1=w32 tag2=w518 tag3=w10 |Metrics age:17.5 length:0.584 ctr:0.0322
|Article id=a110x1309 topic=t2 source=s38 tag0=w1367 tag1=w10 tag2=w10 tag3=w0 |Metrics age:32.9 length:0.948 ctr:0.0464
|Article id=a110x1629 topic=t10 source=s1 tag0=w3 tag1=w68 tag2=w252 tag3=w0 |Metrics age:33.7 length:0.849 ctr:0.0617
|Article id=a110x1905 topic=t9 source=s12 tag0=w409 tag1=w505 tag2=w22 tag3=w608 |Metrics age:11.9 length:0.286 ctr:0.0671
|Article id=a110x963 topic=t0 source=s37 tag0=w0 tag1=w1 tag2=w10 tag3=w978 |Metrics age:17.6 length:0.986 ctr:0.0915
|Article id=a110x1786 topic=t0 source=s2 tag0=w290 tag1=w2794 tag2=w1076 tag3=w69 |Metrics age:41.6 length:0.944 ctr:0.0372
|Article id=a110x134 topic=t1 source=s0 tag0=w20 tag1=w0 tag2=w41 tag3=w981 |Metrics age:37.9 length:0.382 ctr:0.0655
|Article id=a110x303 topic=t0 source=s15 tag0=w38 tag1=w686 tag2=w39 tag3=w72 |Metrics age:43.6 length:0.989 ctr:0.0618

shared |User segment=g5 country=c64 id=u110x282 read0=w199 read1=w22 read2=w66 read3=w673 read4=w0 read5=w2 read6=w129 e0:-0.2863 e1:0.2484 e2:0.4699 e3:-0.3942 |Visit device=d1 hour=h15 weekday=w2 referrer=r11
|Article id=a110x714 topic=t11 source=s2 tag0=w1180 tag1=w259 tag2=w396 tag3=w6 |Metrics age:26.7 length:0.072 ctr:0.0427
|Article id=a110x1386 topic=t11 source=s5 tag0=w603 tag1=w7 tag2=w1 tag3=w157 |Metrics age:46.1 length:0.095 ctr:0.0545
|Article id=a110x905 topic=t10 source=s3 tag0=w5 tag1=w36 tag2=w369 tag3=w189 |Metrics age:14.3 length:0.738 ctr:0.0659
|Article id=a110x981 topic=t0 source=s19 tag0=w46 tag1=w1786 tag2=w60 tag3=w79 |Metrics age:20.1 length:0.739 ctr:0.0608
|Article id=a110x1036 topic=t4 source=s26 tag0=w4 tag1=w884 tag2=w134 tag3=w195 |Metrics age:40.9 length:0.734 ctr:0.0928
|Article id=a110x391 topic=t5 source=s37 tag0=w2 tag1=w143 tag2=w6 tag3=w3 |Metrics age:25.6 length:0.468 ctr:0.0071
|Article id=a110x1169 topic=t4 source=s33 tag0=w62 tag1=w117 tag2=w3 tag3=w11 |Metrics age:8.6 length:0.454 ctr:0.0047
|Article id=a110x1808 topic=t3 source=s8 tag0=w101 tag1=w62 tag2=w1 tag3=w56 |Metrics age:35.1 length:0.788 ctr:0.0385
|Article id=a110x1804 topic=t4 source=s2 tag0=w5 tag1=w0 tag2=w35 tag3=w827 |Metrics age:22.3 length:0.503 ctr:0.009
|Article id=a110x977 topic=t5 source=s55 tag0=w27 tag1=w0 tag2=w7 tag3=w453 |Metrics age:11.3 length:0.962 ctr:0.0445
|Article id=a110x1885 topic=t2 source=s9 tag0=w608 tag1=w6 tag2=w111 tag3=w16 |Metrics age:14.9 length:0.555 ctr:0.081
|Article id=a110x830 topic=t0 source=s6 tag0=w25 tag1=w67 tag2=w276 tag3=w17 |Metrics age:40.9 length:0.284 ctr:0.0897
|Article id=a110x496 topic=t2 source=s33 tag0=w319 tag1=w59 tag2=w13 tag3=w1120 |Metrics age:8.2 length:0.118 ctr:0.0288
|Article id=a110x354 topic=t7 source=s1 tag0=w155 tag1=w3 tag2=w2579 tag3=w81 |Metrics age:34.3 length:0.463 ctr:0.0378
|Article id=a110x1987 topic=t7 source=s6 tag0=w0 tag1=w424 tag2=w434 tag3=w7 |Metrics age:31.7 length:0.897 ctr:0.0142
|Article id=a110x1414 topic=t7 source=s12 tag0=w14 tag1=w7 tag2=w47 tag3=w1909 |Metrics age:47.7 length:0.856 ctr:0.0705
|Article id=a110x646 topic=t3 source=s35 tag0=w0 tag1=w1275 tag2=w6 tag3=w100 |Metrics age:5.4 length:0.85 ctr:0.0776
0:-1:0.525 |Article id=a110x1682 topic=t11 source=s14 tag0=w4 tag1=w164 tag2=w1004 tag3=w56 |Metrics age:46.2 length:0.264 ctr:0.0992
|Article id=a110x747 topic=t9 source=s19 tag0=w1285 tag1=w17 tag2=w92 tag3=w29 |Metrics age:1.1 length:0.42 ctr:0.0988
|Article id=a110x788 topic=t3 source=s8 tag0=w0 tag1=w198 tag2=w67 tag3=w254 |Metrics age:16.2 length:0.385 ctr:0.0944

shared |User segment=g2 country=c0 id=u110x122 read0=w118 read1=w2479 read2=w465 read3=w281 read4=w0 read5=w578 read6=w0 e0:-1.2107 e1:0.81 e2:1.3543 e3:2.2356 |Visit device=d2 hour=h12 weekday=w0 referrer=r7
|Article id=a110x1662 topic=t7 source=s1 tag0=w693 tag1=w27 tag2=w0 tag3=w1 |Metrics age:8.1 length:0.62 ctr:0.0271
|Article id=a110x1360 topic=t4 source=s3 tag0=w0 tag1=w15 tag2=w4 tag3=w24 |Metrics age:12.3 length:0.72 ctr:0.0255
|Article id=a110x679 topic=t8 source=s24 tag0=w2106 tag1=w7 tag2=w19 tag3=w36 |Metrics age:5.8 length:0.777 ctr:0.0158
|Article id=a110x1093 topic=t0 source=s9 tag0=w1397 tag1=w2909 tag2=w13 tag3=w1552 |Metrics age:30.5 length:0.985 ctr:0.0076
|Article id=a110x998 topic=t0 source=s1 tag0=w56 tag1=w323 tag2=w13 tag3=w9 |Metrics age:6.5 length:0.944 ctr:0.0149
|Article id=a110x1703 topic=t9 source=s56 tag0=w229 tag1=w52 tag2=w1 tag3=w102 |Metrics age:29.6 length:0.483 ctr:0.0115
|Article id=a110x514 topic=t6 source=s7 tag0=w2 tag1=w26 tag2=w0 tag3=w107 |Metrics age:17.7 length:0.502 ctr:0.0049
|Article id=a110x1523 topic=t1 source=s4 tag0=w0 tag1=w249 tag2=w20 tag3=w31 |Metrics age:47.6 length:0.807 ctr:0.0089
|Article id=a110x1153 topic=t9 source=s4 tag0=w127 tag1=w9 tag2=w87 tag3=w212 |Metrics age:45.3 length:0.328 ctr:0.0109
|Article id=a110x1912 topic=t0 source=s4 tag0=w2669 tag1=w103 tag2=w46 tag3=w768 |Metrics age:11.7 length:0.288 ctr:0.0588
|Article id=a110x1497 topic=t6 source=s3 tag0=w228 tag1=w0 tag2=w1575 tag3=w8 |Metrics age:38.4 length:0.633 ctr:0.084
|Article id=a110x755 topic=t0 source=s15 tag0=w303 tag1=w152 tag2=w0 tag3=w5 |Metrics age:43.2 length:0.174 ctr:0.0587
|Article id=a110x529 topic=t3 source=s21 tag0=w399 tag1=w1 tag2=w146 tag3=w7 |Metrics age:3.3 length:0.118 ctr:0.0293
|Article id=a110x78 topic=t1 source=s10 tag0=w16 tag1=w559 tag2=w1284 tag3=w51 |Metrics age:16.9 length:0.845 ctr:0.0242
|Article id=a110x1670 topic=t1 source=s1 tag0=w1122 tag1=w2652 tag2=w5 tag3=w1029 |Metrics age:31 length:0.651 ctr:0.0499
|Article id=a110x729 topic=t6 source=s2 tag0=w1 tag1=w13 tag2=w1283 tag3=w77 |Metrics age:15.7 length:1.009 ctr:0.0102
0:0:0.525 |Article id=a110x734 topic=t0 source=s38 tag0=w11 tag1=w76 tag2=w605 tag3=w2696 |Metrics age:8.3 length:0.711 ctr:0.0952
|Article id=a110x16 topic=t1 source=s5 tag0=w34 tag1=w193 tag2=w4 tag3=w442 |Metrics age:46.4 length:0.018 ctr:0.0086
|Article id=a110x937 topic=t8 source=s1 tag0=w3 tag1=w5 tag2=w2 tag3=w148 |Metrics age:8.7 length:0.91 ctr:0.002
|Article id=a110x850 topic=t10 source=s5 tag0=w19 tag1=w0 tag2=w1 tag3=w93 |Metrics age:47.3 length:0.02 ctr:0.0183

shared |User segment=g5 country=c88 id=u110x3828 read0=w45 read1=w4 read2=w52 read3=w311 read4=w9 read5=w206 read6=w11 e0:1.9718 e1:0.2774 e2:0.5031 e3:0.2961 |Visit device=d2 hour=h8 weekday=w2 referrer=r16
|Article id=a110x1822 topic=t10 source=s7 tag0=w80 tag1=w10 tag2=w1539 tag3=w773 |Metrics age:24.3 length:0.104 ctr:0.0838
|Article id=a110x1272 topic=t5 source=s0 tag0=w95 tag1=w1922 tag2=w6 tag3=w3 |Metrics age:1.9 length:0.733 ctr:0.0563
|Article id=a110x68 topic=t6 source=s5 tag0=w28 tag1=w0 tag2=w0 tag3=w546 |Metrics age:48.1 length:0.833 ctr:0.035
|Article id=a110x1048 topic=t7 source=s17 tag0=w1420 tag1=w6 tag2=w769 tag3=w198 |Metrics age:28.6 length:0.628 ctr:0.0926
|Article id=a110x881 topic=t6 source=s0 tag0=w1 tag1=w16 tag2=w141 tag3=w129 |Metrics age:16.5 length:0.624 ctr:0.0014
|Article id=a110x442 topic=t2 source=s6 tag0=w159 tag1=w358 tag2=w312 tag3=w2718 |Metrics age:46.7 length:0.804 ctr:0.0965
|Article id=a110x1437 topic=t6 source=s41 tag0=w48 tag1=w6 tag2=w1 tag3=w134 |Metrics age:47.9 length:0.132 ctr:0.0578
|Article id=a110x1322 topic=t3 source=s6 tag0=w572 tag1=w2718 tag2=w4 tag3=w5 |Metrics age:21.6 length:0.374 ctr:0.0223
|Article id=a110x1456 topic=t3 source=s38 tag0=w18 tag1=w0 tag2=w81 tag3=w15 |Metrics age:18.3 length:0.515 ctr:0.0339
|Article id=a110x1418 topic=t0 source=s36 tag0=w181 tag1=w63 tag2=w2777 tag3=w238 |Metrics age:44.8 length:0.619 ctr:0.0628
|Article id=a110x349 topic=t6 source=s25 tag0=w5 tag1=w3 tag2=w4 tag3=w3 |Metrics age:4.4 length:0.363 ctr:0.0414
|Article id=a110x22 topic=t11 source=s25 tag0=w466 tag1=w32 tag2=w2505 tag3=w1247 |Metrics age:44.5 length:0.523 ctr:0.0498
|Article id=a110x1019 topic=t8 source=s9 tag0=w111 tag1=w10 tag2=w1196 tag3=w4 |Metrics age:17.9 length:0.096 ctr:0.0819
|Article id=a110x1412 topic=t7 source=s8 tag0=w7 tag1=w157 tag2=w844 tag3=w68 |Metrics age:23.1 length:0.311 ctr:0.0787
|Article id=a110x1676 topic=t11 source=s2 tag0=w608 tag1=w585 tag2=w599 tag3=w6 |Metrics age:46.8 length:0.593 ctr:0.068
0:0:0.525 |Article id=a110x955 topic=t11 source=s0 tag0=w1 tag1=w152 tag2=w2619 tag3=w1232 |Metrics age:5 length:0.332 ctr:0.1005
|Article id=a110x405 topic=t1 source=s6 tag0=w0 tag1=w21 tag2=w0 tag3=w6 |Metrics age:11.6 length:0.069 ctr:0.0116
|Article id=a110x65 topic=t7 source=s0 tag0=w79 tag1=w0 tag2=w11 tag3=w1069 |Metrics age:28.9 length:0.68 ctr:0.0683
|Article id=a110x1682 topic=t11 source=s14 tag0=w4 tag1=w164 tag2=w1004 tag3=w56 |Metrics age:46.2 length:0.264 ctr:0.0992
|Article id=a110x1940 topic=t7 source=s0 tag0=w1492 tag1=w216 tag2=w45 tag3=w26 |Metrics age:45.9 length:0.384 ctr:0.0282

shared |User segment=g4 country=c3 id=u110x26 read0=w269 read1=w88 read2=w1427 read3=w1 read4=w222 read5=w363 read6=w2 e0:-1.7002 e1:-1.302 e2:-0.0274 e3:-1.3403 |Visit device=d0 hour=h21 weekday=w0 referrer=r9
|Article id=a110x661 topic=t8 source=s37 tag0=w10 tag1=w1288 tag2=w594 tag3=w246 |Metrics age:17.5 length:0.62 ctr:0.0922
|Article id=a110x1486 topic=t5 source=s0 tag0=w10 tag1=w0 tag2=w191 tag3=w29 |Metrics age:11.3 length:0.359 ctr:0.0398
|Article id=a110x1744 topic=t6 source=s2 tag0=w1081 tag1=w0 tag2=w31 tag3=w20 |Metrics age:46.5 length:0.03 ctr:0.0957
|Article id=a110x1596 topic=t2 source=s21 tag0=w9 tag1=w1807 tag2=w3 tag3=w17 |Metrics age:38.8 length:0.197 ctr:0.0379
|Article id=a110x390 topic=t4 source=s51 tag0=w0 tag1=w18 tag2=w3 tag3=w600 |Metrics age:21.9 length:0.463 ctr:0.1008
|Article id=a110x1469 topic=t8 source=s6 tag0=w11 tag1=w4 tag2=w1578 tag3=w6 |Metrics age:28.5 length:0.681 ctr:0.0046
|Article id=a110x640 topic=t1 source=s11 tag0=w809 tag1=w153 tag2=w71 tag3=w1 |Metrics age:45.3 length:0.711 ctr:0.0373
|Article id=a110x1719 topic=t7 source=s20 tag0=w44 tag1=w0 tag2=w78 tag3=w9 |Metrics age:48 length:0.968 ctr:0.0972
|Article id=a110x1688 topic=t1 source=s4 tag0=w140 tag1=w5 tag2=w0 tag3=w8 |Metrics age:9.4 length:0.622 ctr:0.0857
|Article id=a110x371 topic=t1 source=s4 tag0=w0 tag1=w132 tag2=w902 tag3=w1 |Metrics age:23.8 length:0.647 ctr:0.0448
|Article id=a110x1351 topic=t1 source=s2 tag0=w1 tag1=w382 tag2=w0 tag3=w26 |Metrics age:8.1 length:0.749 ctr:0.0921
|Article id=a110x1476 topic=t11 source=s12 tag0=w85 tag1=w1498 tag2=w355 tag3=w120 |Metrics age:10.5 length:0.156 ctr:0.0744
|Article id=a110x611 topic=t5 source=s2 tag0=w10 tag1=w18 tag2=w3 tag3=w3 |Metrics age:18 length:0.814 ctr:0.0482
|Article id=a110x324 topic=t3 source=s21 tag0=w48 tag1=w2 tag2=w0 tag3=w73 |Metrics age:46.2 length:0.583 ctr:0.0039
|Article id=a110x1780 topic=t0 source=s25 tag0=w0 tag1=w2660 tag2=w12 tag3=w14 |Metrics age:4.4 length:0.801 ctr:0.0829
|Article id=a110x1251 topic=t7 source=s13 tag0=w1654 tag1=w115 tag2=w37 tag3=w1771 |Metrics age:34.7 length:0.571 ctr:0.0045
0:0:0.025 |Article id=a110x1401 topic=t5 source=s3 tag0=w300 tag1=w2429 tag2=w100 tag3=w2295 |Metrics age:0.6 length:0.424 ctr:0.0307
|Article id=a110x1972 topic=t2 source=s57 tag0=w130 tag1=w2 tag2=w361 tag3=w1 |Metrics age:24.9 length:0.436 ctr:0.0605
|Article id=a110x451 topic=t3 source=s36 tag0=w1110 tag1=w477 tag2=w1 tag3=w9 |Metrics age:8.8 length:0.13 ctr:0.0712
|Article id=a110x128 topic=t2 source=s23 tag0=w2 tag1=w7 tag2=w3 tag3=w150 |Metrics age:33.4 length:0.621 ctr:0.0063

shared |User segment=g7 country=c22 id=u110x5 read0=w1326 read1=w23 read2=w248 read3=w1 read4=w6 read5=w91 read6=w1679 e0:-1.5866 e1:-0.0474 e2:1.8155 e3:-0.5152 |Visit device=d1 hour=h21 weekday=w1 referrer=r16
|Article id=a110x273 topic=t0 source=s24 tag0=w50 tag1=w48 tag2=w0 tag3=w14 |Metrics age:33 length:0.283 ctr:0.0638
|Article id=a110x1458 topic=t2 source=s0 tag0=w271 tag1=w273 tag2=w215 tag3=w9 |Metrics age:31.4 length:0.073 ctr:0.0116
|Article id=a110x1128 topic=t1 source=s58 tag0=w7 tag1=w3 tag2=w3 tag3=w1 |Metrics age:29.5 length:0.767 ctr:0.095
|Article id=a110x557 topic=t6 source=s1 tag0=w27 tag1=w507 tag2=w396 tag3=w15 |Metrics age:8.5 length:0.653 ctr:0.0467
|Article id=a110x1607 topic=t6 source=s8 tag0=w0 tag1=w535 tag2=w381 tag3=w31 |Metrics age:29.1 length:0.322 ctr:0.0545
|Article id=a110x1236 topic=t3 source=s51 tag0=w1 tag1=w71 tag2=w364 tag3=w19 |Metrics age:28.1 length:0.313 ctr:0.0603
|Article id=a110x1543 topic=t6 source=s0 tag0=w90 tag1=w1136 tag2=w483 tag3=w103 |Metrics age:31.4 length:0.828 ctr:0.0065
|Article id=a110x1512 topic=t1 source=s2 tag0=w130 tag1=w18 tag2=w29 tag3=w66 |Metrics age:21.3 length:0.826 ctr:0.0797
|Article id=a110x1010 topic=t6 source=s11 tag0=w72 tag1=w2 tag2=w1 tag3=w1 |Metrics age:38.4 length:1.009 ctr:0.0761
|Article id=a110x467 topic=t10 source=s1 tag0=w9 tag1=w8 tag2=w1226 tag3=w26 |Metrics age:47.6 length:0.473 ctr:0.0296
|Article id=a110x1542 topic=t6 source=s2 tag0=w7 tag1=w14 tag2=w20 tag3=w127 |Metrics age:23.1 length:0.297 ctr:0.0271
|Article id=a110x330 topic=t1 source=s1 tag0=w2752 tag1=w39 tag2=w299 tag3=w3 |Metrics age:23.2 length:0.804 ctr:0.0598
|Article id=a110x1244 topic=t6 source=s4 tag0=w12 tag1=w1032 tag2=w13 tag3=w4 |Metrics age:18.4 length:0.563 ctr:0.0295
|Article id=a110x1927 topic=t11 source=s4 tag0=w2118 tag1=w1 tag2=w3 tag3=w20 |Metrics age:44 length:0.44 ctr:0.0852
0:0:0.525 |Article id=a110x355 topic=t4 source=s17 tag0=w37 tag1=w103 tag2=w600 tag3=w1378 |Metrics age:18.1 length:0.122 ctr:0.0979
|Article id=a110x1938 topic=t7 source=s4 tag0=w686 tag1=w0 tag2=w518 tag3=w311 |Metrics age:10.9 length:0.257 ctr:0.0551
|Article id=a110x623 topic=t6 source=s1 tag0=w447 tag1=w3 tag2=w1858 tag3=w974 |Metrics age:37.3 length:0.648 ctr:0.0081
|Article id=a110x982 topic=t3 source=s10 tag0=w2 tag1=w212 tag2=w8 tag3=w13 |Metrics age:34.2 length:0.981 ctr:0.0727
|Article id=a110x1332 topic=t11 source=s6 tag0=w361 tag1=w0 tag2=w142 tag3=w146 |Metrics age:1.1 length:0.785 ctr:0.0749
|Article id=a110x357 topic=t7 source=s9 tag0=w1044 tag1=w9 tag2=w24 tag3=w711 |Metrics age:0.9 length:0.028 ctr:0.0436

shared |User segment=g3 country=c101 id=u110x10222 read0=w1 read1=w1791 read2=w2 read3=w44 read4=w57 read5=w0 read6=w15 e0:0.2383 e1:0.8204 e2:-1.6438 e3:0.1369 |Visit device=d0 hour=h21 weekday=w0 referrer=r7
|Article id=a110x476 topic=t1 source=s25 tag0=w0 tag1=w0 tag2=w1138 tag3=w2 |Metrics age:29.5 length:0.257 ctr:0.0698
|Article id=a110x1591 topic=t7 source=s12 tag0=w676 tag1=w0 tag2=w0 tag3=w72 |Metrics age:18.1 length:0.846 ctr:0.0361
|Article id=a110x611 topic=t5 source=s2 tag0=w10 tag1=w18 tag2=w3 tag3=w3 |Metrics age:18 length:0.814 ctr:0.0482
|Article id=a110x1936 topic=t4 source=s8 tag0=w7 tag1=w2741 tag2=w31 tag3=w67 |Metrics age:39.2 length:0.396 ctr:0.0122
|Article id=a110x165 topic=t2 source=s16 tag0=w391 tag1=w119 tag2=w5 tag3=w343 |Metrics age:17.6 length:0.752 ctr:0.0231
|Article id=a110x614 topic=t8 source=s3 tag0=w27 tag1=w0 tag2=w0 tag3=w14 |Metrics age:6.6 length:0.891 ctr:0.0336
|Article id=a110x1632 topic=t3 source=s19 tag0=w2 tag1=w1156 tag2=w56 tag3=w7 |Metrics age:0.7 length:0.596 ctr:0.0677
|Article id=a110x200 topic=t6 source=s35 tag0=w78 tag1=w1960 tag2=w449 tag3=w167 |Metrics age:5.4 length:0.948 ctr:0.0469
|Article id=a110x295 topic=t9 source=s55 tag0=w15 tag1=w1288 tag2=w116 tag3=w89 |Metrics age:29.7 length:0.349 ctr:0.0433
|Article id=a110x1355 topic=t2 source=s31 tag0=w14 tag1=w1296 tag2=w0 tag3=w78 |Metrics age:47.7 length:0.666 ctr:0.0437
0:0:0.525 |Article id=a110x377 topic=t7 source=s52 tag0=w44 tag1=w28 tag2=w99 tag3=w1 |Metrics age:47.5 length:0.934 ctr:0.0859
|Article id=a110x1121 topic=t2 source=s27 tag0=w385 tag1=w1 tag2=w29 tag3=w80 |Metrics age:18.4 length:0.737 ctr:0.0465
|Article id=a110x1887 topic=t3 source=s37 tag0=w8 tag1=w0 tag2=w331 tag3=w100 |Metrics age:3 length:0.574 ctr:0.0729
|Article id=a110x1306 topic=t8 source=s5 tag0=w24 tag1=w12 tag2=w315 tag3=w901 |Metrics age:28.8 length:0.194 ctr:0.0617
|Article id=a110x1688 topic=t1 source=s4 tag0=w140 tag1=w5 tag2=w0 tag3=w8 |Metrics age:9.4 length:0.622 ctr:0.0857
|Article id=a110x781 topic=t4 source=s12 tag0=w458 tag1=w62 tag2=w93 tag3=w31 |Metrics age:21.6 length:0.366 ctr:0.0738
|Article id=a110x1256 topic=t4 source=s4 tag0=w51 tag1=w0 tag2=w1 tag3=w117 |Metrics age:33.4 length:0.211 ctr:0.0399
|Article id=a110x204 topic=t6 source=s0 tag0=w17 tag1=w618 tag2=w396 tag3=w41 |Metrics age:33.7 length:0.059 ctr:0.0251
|Article id=a110x1774 topic=t4 source=s1 tag0=w1 tag1=w26 tag2=w4 tag3=w66 |Metrics age:11.9 length:0.221 ctr:0.0434
|Article id=a110x1468 topic=t1 source=s0 tag0=w143 tag1=w2 tag2=w68 tag3=w26 |Metrics age:36.8 length:0.747 ctr:0.0533

shared |User segment=g3 country=c41 id=u110x16819 read0=w140 read1=w406 read2=w1214 read3=w475 read4=w0 read5=w29 read6=w958 e0:0.6139 e1:1.3069 e2:-0.4686 e3:-0.7576 |Visit device=d0 hour=h17 weekday=w2 referrer=r16
|Article id=a110x640 topic=t1 source=s11 tag0=w809 tag1=w153 tag2=w71 tag3=w1 |Metrics age:45.3 length:0.711 ctr:0.0373
|Article id=a110x34 topic=t2 source=s20 tag0=w21 tag1=w5 tag2=w2096 tag3=w69 |Metrics age:17.4 length:0.499 ctr:0.005
|Article id=a110x950 topic=t9 source=s1 tag0=w1134 tag1=w17 tag2=w18 tag3=w2626 |Metrics age:42.6 length:0.688 ctr:0.039
|Article id=a110x1371 topic=t4 source=s0 tag0=w48 tag1=w0 tag2=w410 tag3=w229 |Metrics age:24.3 length:0.895 ctr:0.0829
|Article id=a110x1379 topic=t1 source=s0 tag0=w1282 tag1=w886 tag2=w1395 tag3=w23 |Metrics age:20 length:0.087 ctr:0.0876
|Article id=a110x467 topic=t10 source=s1 tag0=w9 tag1=w8 tag2=w1226 tag3=w26 |Metrics age:47.6 length:0.473 ctr:0.0296
0:0:0.025 |Article id=a110x1534 topic=t6 source=s12 tag0=w1 tag1=w440 tag2=w35 tag3=w20 |Metrics age:45.7 length:0.791 ctr:0.0767
|Article id=a110x127 topic=t6 source=s9 tag0=w270 tag1=w2324 tag2=w2597 tag3=w1 |Metrics age:32.7 length:0.829 ctr:0.095
|Article id=a110x468 topic=t3 source=s2 tag0=w920 tag1=w51 tag2=w4 tag3=w1452 |Metrics age:9.5 length:0.913 ctr:0.0898
|Article id=a110x376 topic=t6 source=s5 tag0=w33 tag1=w35 tag2=w522 tag3=w750 |Metrics age:46.9 length:0.528 ctr:0.0511
|Article id=a110x279 topic=t1 source=s36 tag0=w461 tag1=w1 tag2=w1749 tag3=w1197 |Metrics age:41.4 length:0.09 ctr:0.0288
|Article id=a110x1482 topic=t5 source=s2 tag0=w1 tag1=w3 tag2=w11 tag3=w307 |Metrics age:1.9 length:0.09 ctr:0.0344
|Article id=a110x902 topic=t7 source=s4 tag0=w2036 tag1=w460 tag2=w7 tag3=w2 |Metrics age:0.9 length:0.076 ctr:0.069
|Article id=a110x145 topic=t3 source=s13 tag0=w74 tag1=w2605 tag2=w72 tag3=w118 |Metrics age:28.5 length:0.855 ctr:0.0775
|Article id=a110x1028 topic=t5 source=s2 tag0=w8 tag1=w2673 tag2=w0 tag3=w4 |Metrics age:22 length:0.039 ctr:0.0757
|Article id=a110x410 topic=t3 source=s6 tag0=w15 tag1=w9 tag2=w0 tag3=w5 |Metrics age:20.6 length:0.496 ctr:0.0405
|Article id=a110x173 topic=t8 source=s11 tag0=w1923 tag1=w0 tag2=w700 tag3=w654 |Metrics age:17.8 length:0.408 ctr:0.0577
|Article id=a110x138 topic=t6 source=s11 tag0=w2830 tag1=w24 tag2=w1755 tag3=w311 |Metrics age:2.6 length:0.662 ctr:0.0148
|Article id=a110x1874 topic=t3 source=s36 tag0=w286 tag1=w783 tag2=w50 tag3=w104 |Metrics age:46.4 length:0.892 ctr:0.066
|Article id=a110x1726 topic=t5 source=s5 tag0=w23 tag1=w17 tag2=w0 tag3=w157 |Metrics age:7.4 length:0.294 ctr:0.0087

shared |User segment=g0 country=c23 id=u110x2860 read0=w501 read1=w196 read2=w1 read3=w0 read4=w1722 read5=w2 read6=w2 e0:0.151 e1:2.0176 e2:-2.2717 e3:0.3308 |Visit device=d1 hour=h15 weekday=w1 referrer=r9
|Article id=a110x236 topic=t11 source=s0 tag0=w0 tag1=w6 tag2=w250 tag3=w900 |Metrics age:13.6 length:0.453 ctr:0.1003
|Article id=a110x292 topic=t2 source=s0 tag0=w2729 tag1=w0 tag2=w1124 tag3=w161 |Metrics age:47 length:0.956 ctr:0.0251
|Article id=a110x339 topic=t9 source=s1 tag0=w255 tag1=w33 tag2=w163 tag3=w471 |Metrics age:37.7 length:0.304 ctr:0.0865
|Article id=a110x1874 topic=t3 source=s36 tag0=w286 tag1=w783 tag2=w50 tag3=w104 |Metrics age:46.4 length:0.892 ctr:0.066
|Article id=a110x1282 topic=t11 source=s2 tag0=w87 tag1=w53 tag2=w0 tag3=w1053 |Metrics age:22 length:0.721 ctr:0.0546
|Article id=a110x662 topic=t5 source=s58 tag0=w327 tag1=w95 tag2=w73 tag3=w11 |Metrics age:16.8 length:0.2 ctr:0.0195
|Article id=a110x1903 topic=t9 source=s50 tag0=w2646 tag1=w20 tag2=w353 tag3=w8 |Metrics age:47.9 length:0.528 ctr:0.0619
|Article id=a110x190 topic=t0 source=s4 tag0=w1 tag1=w896 tag2=w41 tag3=w432 |Metrics age:33.4 length:0.483 ctr:0.048
|Article id=a110x971 topic=t10 source=s2 tag0=w1145 tag1=w1496 tag2=w5 tag3=w243 |Metrics age:40.2 length:0.909 ctr:0.0523
|Article id=a110x1413 topic=t10 source=s3 tag0=w19 tag1=w24 tag2=w1989 tag3=w120 |Metrics age:42.7 length:0.616 ctr:0.0533
|Article id=a110x510 topic=t1 source=s11 tag0=w3 tag1=w176 tag2=w3 tag3=w0 |Metrics age:46.2 length:0.29 ctr:0.0796
|Article id=a110x272 topic=t8 source=s2 tag0=w204 tag1=w3 tag2=w72 tag3=w1312 |Metrics age:28.9 length:0.465 ctr:0.0317
|Article id=a110x1276 topic=t0 source=s21 tag0=w12 tag1=w76 tag2=w20 tag3=w95 |Metrics age:35.6 length:0.459 ctr:0.0403
0:0:0.025 |Article id=a110x917 topic=t10 source=s4 tag0=w2159 tag1=w1 tag2=w60 tag3=w0 |Metrics age:20.3 length:0.561 ctr:0.0591
|Article id=a110x919 topic=t1 source=s0 tag0=w26 tag1=w1447 tag2=w0 tag3=w2 |Metrics age:34.5 length:0.033 ctr:0.0907
|Article id=a110x934 topic=t8 source=s17 tag0=w31 tag1=w4 tag2=w437 tag3=w1129 |Metrics age:35.5 length:0.676 ctr:0.0282
|Article id=a110x172 topic=t9 source=s39 tag0=w37 tag1=w0 tag2=w46 tag3=w1529 |Metrics age:35 length:0.154 ctr:0.0239
|Article id=a110x1862 topic=t1 source=s3 tag0=w124 tag1=w44 tag2=w1418 tag3=w85 |Metrics age:11.5 length:0.535 ctr:0.0541
|Article id=a110x1442 topic=t2 source=s4 tag0=w21 tag1=w0 tag2=w20 tag3=w0 |Metrics age:1.2 length:0.598 ctr:0.0908
|Article id=a110x1064 topic=t0 source=s14 tag0=w0 tag1=w0 tag2=w137 tag3=w0 |Metrics age:6.8 length:0.431 ctr:0.072

shared |User segment=g3 country=c6 id=u110x2 read0=w3 read1=w49 read2=w0 read3=w255 read4=w18 read5=w0 read6=w596 e0:-1.892 e1:-0.2428 e2:0.9898 e3:-0.6674 |Visit device=d0 hour=h1 weekday=w1 referrer=r2
|Article id=a110x20 topic=t2 source=s26 tag0=w1 tag1=w1 tag2=w87 tag3=w3 |Metrics age:11.8 length:0.689 ctr:0.0128
0:0:0.025 |Article id=a110x243 topic=t11 source=s4 tag0=w7 tag1=w497 tag2=w71 tag3=w660 |Metrics age:1.3 length:0.999 ctr:0.0308
|Article id=a110x1845 topic=t8 source=s16 tag0=w339 tag1=w5 tag2=w551 tag3=w175 |Metrics age:43.6 length:0.174 ctr:0.0621
|Article id=a110x1470 topic=t1 source=s1 tag0=w29 tag1=w3 tag2=w38 tag3=w8 |Metrics age:20.7 length:0.986 ctr:0.0839
|Article id=a110x38 topic=t10 source=s1 tag0=w3 tag1=w30 tag2=w101 tag3=w270 |Metrics age:3.6 length:0.444 ctr:0.0987
|Article id=a110x1002 topic=t4 source=s2 tag0=w18 tag1=w16 tag2=w9 tag3=w1 |Metrics age:27.7 length:0.629 ctr:0.0185
|Article id=a110x173 topic=t8 source=s11 tag0=w1923 tag1=w0 tag2=w700 tag3=w654 |Metrics age:17.8 length:0.408 ctr:0.0577
|Article id=a110x579 topic=t8 source=s32 tag0=w2526 tag1=w7 tag2=w0 tag3=w40 |Metrics age:24.8 length:0.518 ctr:0.0648
|Article id=a110x1877 topic=t8 source=s13 tag0=w1468 tag1=w1193 tag2=w2367 tag3=w1 |Metrics age:2.2 length:0.284 ctr:0.0344
|Article id=a110x1554 topic=t1 source=s26 tag0=w35 tag1=w4 tag2=w5 tag3=w1 |Metrics age:1.5 length:0.484 ctr:0.0528
|Article id=a110x93 topic=t0 source=s0 tag0=w0 tag1=w6 tag2=w77 tag3=w4 |Metrics age:41.4 length:0.416 ctr:0.0305
|Article id=a110x968 topic=t4 source=s18 tag0=w17 tag1=w5 tag2=w23 tag3=w1152 |Metrics age:10.7 length:0.928 ctr:0.0015
|Article id=a110x1096 topic=t3 source=s3 tag0=w6 tag1=w740 tag2=w0 tag3=w2 |Metrics age:23.2 length:0.696 ctr:0.0306
|Article id=a110x1135 topic=t9 source=s44 tag0=w331 tag1=w5 tag2=w1 tag3=w6 |Metrics age:22.4 length:0.785 ctr:0.0242
|Article id=a110x374 topic=t11 source=s15 tag0=w550 tag1=w1610 tag2=w187 tag3=w680 |Metrics age:37.9 length:0.83 ctr:0.0483
|Article id=a110x336 topic=t7 source=s16 tag0=w0 tag1=w1 tag2=w4 tag3=w3 |Metrics age:39.3 length:0.037 ctr:0.0159
|Article id=a110x64 topic=t8 source=s0 tag0=w61 tag1=w6 tag2=w305 tag3=w1 |Metrics age:1.3 length:0.203 ctr:0.0867
|Article id=a110x795 topic=t1 source=s50 tag0=w585 tag1=w89 tag2=w35 tag3=w348 |Metrics age:8.1 length:0.797 ctr:0.0449
|Article id=a110x1265 topic=t11 source=s0 tag0=w553 tag1=w8 tag2=w1291 tag3=w49 |Metrics age:21.2 length:0.047 ctr:0.0544
|Article id=a110x844 topic=t5 source=s3 tag0=w6 tag1=w718 tag2=w156 tag3=w10 |Metrics age:23.2 length:0.134 ctr:0.0321

shared |User segment=g7 country=c1 id=u110x57 read0=w0 read1=w0 read2=w1193 read3=w47 read4=w2 read5=w1 read6=w5 e0:0.6342 e1:0.7477 e2:1.6606 e3:0.3101 |Visit device=d2 hour=h5 weekday=w3 referrer=r13
|Article id=a110x579 topic=t8 source=s32 tag0=w2526 tag1=w7 tag2=w0 tag3=w40 |Metrics age:24.8 length:0.518 ctr:0.0648
|Article id=a110x1660 topic=t2 source=s6 tag0=w0 tag1=w18 tag2=w0 tag3=w6 |Metrics age:25 length:0.356 ctr:0.024
|Article id=a110x1410 topic=t6 source=s0 tag0=w124 tag1=w362 tag2=w1 tag3=w154 |Metrics age:14.3 length:0.18 ctr:0.0791
|Article id=a110x1923 topic=t11 source=s2 tag0=w1456 tag1=w165 tag2=w235 tag3=w937 |Metrics age:26.8 length:0.234 ctr:0.0109
|Article id=a110x1855 topic=t10 source=s3 tag0=w30 tag1=w1 tag2=w397 tag3=w130 |Metrics age:47.1 length:0.668 ctr:0.0072
|Article id=a110x1364 topic=t11 source=s9 tag0=w73 tag1=w922 tag2=w62 tag3=w1 |Metrics age:35.8 length:0.419 ctr:0.0874
|Article id=a110x1817 topic=t9 source=s6 tag0=w911 tag1=w91 tag2=w240 tag3=w1 |Metrics age:45.2 length:0.467 ctr:0.048
|Article id=a110x1418 topic=t0 source=s36 tag0=w181 tag1=w63 tag2=w2777 tag3=w238 |Metrics age:44.8 length:0.619 ctr:0.0628
|Article id=a110x1096 topic=t3 source=s3 tag0=w6 tag1=w740 tag2=w0 tag3=w2 |Metrics age:23.2 length:0.696 ctr:0.0306
|Article id=a110x284 topic=t4 source=s25 tag0=w217 tag1=w1265 tag2=w2 tag3=w7 |Metrics age:29.7 length:0.444 ctr:0.0522
|Article id=a110x1514 topic=t8 source=s44 tag0=w81 tag1=w21 tag2=w112 tag3=w46 |Metrics age:36.6 length:0.964 ctr:0.086
|Article id=a110x184 topic=t6 source=s20 tag0=w744 tag1=w161 tag2=w2 tag3=w1 |Metrics age:5.4 length:0.953 ctr:0.0027
|Article id=a110x1673 topic=t10 source=s1 tag0=w1089 tag1=w50 tag2=w2 tag3=w0 |Metrics age:21.6 length:0.894 ctr:0.0337
|Article id=a110x1098 topic=t8 source=s6 tag0=w1936 tag1=w1741 tag2=w44 tag3=w141 |Metrics age:0.1 length:0.051 ctr:0.0121
0:-1:0.525 |Article id=a110x1627 topic=t7 source=s1 tag0=w642 tag1=w8 tag2=w116 tag3=w2 |Metrics age:32.7 length:0.465 ctr:0.1005
|Article id=a110x1047 topic=t1 source=s14 tag0=w178 tag1=w1150 tag2=w183 tag3=w8 |Metrics age:35.7 length:0.135 ctr:0.0817
|Article id=a110x759 topic=t10 source=s33 tag0=w214 tag1=w78 tag2=w26 tag3=w0 |Metrics age:6.3 length:0.404 ctr:0.0799
|Article id=a110x1720 topic=t10 source=s1 tag0=w136 tag1=w98 tag2=w36 tag3=w2191 |Metrics age:40.3 length:0.457 ctr:0.0033
|Article id=a110x1493 topic=t1 source=s55 tag0=w5 tag1=w316 tag2=w1040 tag3=w0 |Metrics age:0.8 length:0.48 ctr:0.0868
|Article id=a110x421 topic=t11 source=s3 tag0=w1322 tag1=w123 tag2=w0 tag3=w10 |Metrics age:22.4 length:0.556 ctr:0.0048

shared |User segment=g0 country=c14 id=u110x13458 read0=w86 read1=w1016 read2=w1501 read3=w5 read4=w55 read5=w591 read6=w1 e0:-1.2161 e1:-2.5384 e2:-0.5442 e3:-0.1273 |Visit device=d1 hour=h17 weekday=w5 referrer=r11
|Article id=a110x700 topic=t3 source=s7 tag0=w388 tag1=w2699 tag2=w1231 tag3=w0 |Metrics age:27.5 length:0.018 ctr:0.056
|Article id=a110x1531 topic=t1 source=s0 tag0=w1371 tag1=w90 tag2=w40 tag3=w71 |Metrics age:38.6 length:0.365 ctr:0.0084
|Article id=a110x822 topic=t1 source=s1 tag0=w373 tag1=w682 tag2=w897 tag3=w2975 |Metrics age:18.7 length:0.884 ctr:0.0694
|Article id=a110x1948 topic=t8 source=s0 tag0=w7 tag1=w396 tag2=w2 tag3=w78 |Metrics age:2.3 length:0.157 ctr:0.0391
|Article id=a110x124 topic=t6 source=s15 tag0=w8 tag1=w492 tag2=w582 tag3=w2148 |Metrics age:43.2 length:0.924 ctr:0.0692
|Article id=a110x1700 topic=t10 source=s0 tag0=w20 tag1=w495 tag2=w19 tag3=w4 |Metrics age:27.1 length:0.123 ctr:0.0376
|Article id=a110x595 topic=t10 source=s8 tag0=w9 tag1=w2 tag2=w53 tag3=w1675 |Metrics age:27.2 length:0.985 ctr:0.0619
|Article id=a110x58 topic=t4 source=s0 tag0=w15 tag1=w202 tag2=w251 tag3=w0 |Metrics age:3 length:0.54 ctr:0.0202
|Article id=a110x1797 topic=t1 source=s9 tag0=w50 tag1=w24 tag2=w1138 tag3=w1 |Metrics age:33.8 length:0.874 ctr:0.0524
|Article id=a110x716 topic=t10 source=s0 tag0=w0 tag1=w930 tag2=w128 tag3=w27 |Metrics age:29.6 length:0.624 ctr:0.0394
|Article id=a110x1732 topic=t9 source=s5 tag0=w601 tag1=w134 tag2=w7 tag3=w7 |Metrics age:29.8 length:0.9 ctr:0.065
|Article id=a110x1602 topic=t2 source=s11 tag0=w0 tag1=w190 tag2=w8 tag3=w135 |Metrics age:12.8 length:0.921 ctr:0.0144
|Article id=a110x934 topic=t8 source=s17 tag0=w31 tag1=w4 tag2=w437 tag3=w1129 |Metrics age:35.5 length:0.676 ctr:0.0282
0:0:0.525 |Article id=a110x1278 topic=t1 source=s1 tag0=w1911 tag1=w492 tag2=w3 tag3=w21 |Metrics age:12.3 length:0.176 ctr:0.0833
|Article id=a110x1939 topic=t0 source=s1 tag0=w18 tag1=w9 tag2=w1273 tag3=w2131 |Metrics age:43.5 length:0.519 ctr:0.0374
|Article id=a110x787 topic=t4 source=s6 tag0=w26 tag1=w31 tag2=w1 tag3=w1239 |Metrics age:37.6 length:0.447 ctr:0.0368
|Article id=a110x597 topic=t8 source=s2 tag0=w1 tag1=w2 tag2=w9 tag3=w1 |Metrics age:7.9 length:0.065 ctr:0.0026
|Article id=a110x542 topic=t0 source=s5 tag0=w1163 tag1=w24 tag2=w396 tag3=w124 |Metrics age:19.6 length:0.511 ctr:0.0154
|Article id=a110x1775 topic=t2 source=s12 tag0=w56 tag1=w1827 tag2=w79 tag3=w0 |Metrics age:29.1 length:0.108 ctr:0.0615
|Article id=a110x1120 topic=t7 source=s0 tag0=w1 tag1=w0 tag2=w875 tag3=w7 |Metrics age:2 length:0.632 ctr:0.0601

shared |User segment=g7 country=c0 id=u110x73 read0=w1202 read1=w0 read2=w104 read3=w502 read4=w843 read5=w2820 read6=w1033 e0:0.0161 e1:-0.2648 e2:-0.4324 e3:-0.2954 |Visit device=d0 hour=h9 weekday=w1 referrer=r11
|Article id=a110x73 topic=t9 source=s15 tag0=w491 tag1=w678 tag2=w19 tag3=w61 |Metrics age:3 length:0.54 ctr:0.0185
|Article id=a110x1014 topic=t6 source=s36 tag0=w726 tag1=w1 tag2=w6 tag3=w4 |Metrics age:27.6 length:0.705 ctr:0.0133
|Article id=a110x1136 topic=t6 source=s23 tag0=w172 tag1=w779 tag2=w1114 tag3=w7 |Metrics age:20.8 length:0.324 ctr:0.0427
|Article id=a110x1216 topic=t9 source=s2 tag0=w2596 tag1=w242 tag2=w338 tag3=w250 |Metrics age:35.3 length:0.696 ctr:0.0313
|Article id=a110x128 topic=t2 source=s23 tag0=w2 tag1=w7 tag2=w3 tag3=w150 |Metrics age:33.4 length:0.621 ctr:0.0063
|Article id=a110x97 topic=t4 source=s31 tag0=w0 tag1=w120 tag2=w47 tag3=w0 |Metrics age:38.1 length:0.416 ctr:0.0392
|Article id=a110x816 topic=t7 source=s4 tag0=w675 tag1=w17 tag2=w1416 tag3=w0 |Metrics age:36.3 length:0.346 ctr:0.0037
|Article id=a110x1497 topic=t6 source=s3 tag0=w228 tag1=w0 tag2=w1575 tag3=w8 |Metrics age:38.4 length:0.633 ctr:0.084
|Article id=a110x53 topic=t10 source=s1 tag0=w2105 tag1=w92 tag2=w0 tag3=w13 |Metrics age:28.9 length:0.315 ctr:0.0265
|Article id=a110x608 topic=t7 source=s13 tag0=w210 tag1=w7 tag2=w138 tag3=w6 |Metrics age:2.3 length:0.87 ctr:0.0801
|Article id=a110x1607 topic=t6 source=s8 tag0=w0 tag1=w535 tag2=w381 tag3=w31 |Metrics age:29.1 length:0.322 ctr:0.0545
|Article id=a110x724 topic=t8 source=s40 tag0=w74 tag1=w0 tag2=w1 tag3=w196 |Metrics age:25.1 length:0.951 ctr:0.014
0:0:0.025 |Article id=a110x1058 topic=t11 source=s1 tag0=w5 tag1=w37 tag2=w0 tag3=w9 |Metrics age:41.2 length:0.146 ctr:0.0458
|Article id=a110x1368 topic=t10 source=s14 tag0=w22 tag1=w1265 tag2=w57 tag3=w18 |Metrics age:24.9 length:0.411 ctr:0.0303
|Article id=a110x1672 topic=t11 source=s0 tag0=w7 tag1=w1053 tag2=w27 tag3=w28 |Metrics age:33 length:0.157 ctr:0.0965
|Article id=a110x1860 topic=t5 source=s2 tag0=w114 tag1=w558 tag2=w869 tag3=w2 |Metrics age:23.4 length:0.558 ctr:0.0668
|Article id=a110x1005 topic=t10 source=s4 tag0=w1240 tag1=w2470 tag2=w59 tag3=w195 |Metrics age:12.9 length:1.01 ctr:0.0973
|Article id=a110x448 topic=t8 source=s33 tag0=w2 tag1=w1483 tag2=w1752 tag3=w3 |Metrics age:16.6 length:0.717 ctr:0.0211
|Article id=a110x1452 topic=t0 source=s44 tag0=w1504 tag1=w7 tag2=w0 tag3=w234 |Metrics age:43.7 length:0.636 ctr:0.0889
|Article id=a110x1141 topic=t5 source=s10 tag0=w2 tag1=w20 tag2=w960 tag3=w1561 |Metrics age:32.2 length:0.227 ctr:0.0824

shared |User segment=g0 country=c6 id=u110x21316 read0=w35 read1=w0 read2=w44 read3=w141 read4=w12 read5=w1 read6=w51 e0:1.0647 e1:2.104 e2:-0.9666 e3:0.2092 |Visit device=d0 hour=h22 weekday=w3 referrer=r5
0:0:0.525 |Article id=a110x1296 topic=t3 source=s15 tag0=w238 tag1=w36 tag2=w314 tag3=w0 |Metrics age:42.5 length:0.531 ctr:0.0976
|Article id=a110x1712 topic=t10 source=s37 tag0=w1077 tag1=w915 tag2=w1049 tag3=w10 |Metrics age:21.4 length:0.957 ctr:0.0526
|Article id=a110x871 topic=t0 source=s0 tag0=w0 tag1=w5 tag2=w247 tag3=w142 |Metrics age:31.8 length:0.22 ctr:0.0304
|Article id=a110x1174 topic=t0 source=s49 tag0=w168 tag1=w138 tag2=w1 tag3=w1302 |Metrics age:3.2 length:0.332 ctr:0.0942
|Article id=a110x1 topic=t9 source=s1 tag0=w21 tag1=w240 tag2=w716 tag3=w3 |Metrics age:5 length:0.236 ctr:0.0422
|Article id=a110x1039 topic=t1 source=s0 tag0=w1370 tag1=w694 tag2=w7 tag3=w3 |Metrics age:36.9 length:0.629 ctr:0.0368
|Article id=a110x147 topic=t1 source=s8 tag0=w2312 tag1=w10 tag2=w818 tag3=w2525 |Metrics age:1.1 length:0.475 ctr:0.0035
|Article id=a110x1208 topic=t3 source=s12 tag0=w1 tag1=w280 tag2=w555 tag3=w3 |Metrics age:21.2 length:0.211 ctr:0.0355
|Article id=a110x1285 topic=t5 source=s17 tag0=w15 tag1=w2318 tag2=w367 tag3=w57 |Metrics age:5.6 length:0.721 ctr:0.0623
|Article id=a110x1142 topic=t1 source=s8 tag0=w857 tag1=w20 tag2=w514 tag3=w0 |Metrics age:35.9 length:0.8 ctr:0.0353
|Article id=a110x1113 topic=t9 source=s1 tag0=w242 tag1=w0 tag2=w5 tag3=w12 |Metrics age:7 length:0.37 ctr:0.0488
|Article id=a110x1576 topic=t4 source=s1 tag0=w21 tag1=w15 tag2=w1700 tag3=w13 |Metrics age:8.8 length:0.746 ctr:0.0517
|Article id=a110x1409 topic=t3 source=s3 tag0=w55 tag1=w37 tag2=w2 tag3=w1386 |Metrics age:29.6 length:0.267 ctr:0.004
|Article id=a110x731 topic=t6 source=s7 tag0=w0 tag1=w544 tag2=w28 tag3=w10 |Metrics age:11.9 length:0.498 ctr:0.0786
|Article id=a110x848 topic=t2 source=s1 tag0=w346 tag1=w62 tag2=w596 tag3=w3 |Metrics age:37.3 length:0.201 ctr:0.0174
|Article id=a110x1937 topic=t4 source=s26 tag0=w16 tag1=w19 tag2=w97 tag3=w71 |Metrics age:23.6 length:0.978 ctr:0.0208
|Article id=a110x1494 topic=t6 source=s3 tag0=w705 tag1=w33 tag2=w83 tag3=w1149 |Metrics age:35.1 length:0.881 ctr:0.005
|Article id=a110x686 topic=t3 source=s1 tag0=w205 tag1=w2360 tag2=w2 tag3=w300 |Metrics age:8.1 length:0.195 ctr:0.0437
|Article id=a110x1105 topic=t10 source=s0 tag0=w4 tag1=w4 tag2=w32 tag3=w246 |Metrics age:14.9 length:0.29 ctr:0.021
|Article id=a110x266 topic=t0 source=s2 tag0=w228 tag1=w121 tag2=w5 tag3=w1667 |Metrics age:30.9 length:0.028 ctr:0.0382

shared |User segment=g6 country=c73 id=u110x5677 read0=w1070 read1=w9 read2=w2430 read3=w63 read4=w1828 read5=w1 read6=w12 e0:1.076 e1:-0.8363 e2:0.4115 e3:-0.1392 |Visit device=d2 hour=h5 weekday=w3 referrer=r12
0:-1:0.525 |Article id=a110x1622 topic=t11 source=s12 tag0=w846 tag1=w11 tag2=w28 tag3=w37 |Metrics age:34.8 length:0.219 ctr:0.0906
|Article id=a110x1917 topic=t4 source=s7 tag0=w28 tag1=w107 tag2=w0 tag3=w72 |Metrics age:19.4 length:0.918 ctr:0.023
|Article id=a110x391 topic=t5 source=s37 tag0=w2 tag1=w143 tag2=w6 tag3=w3 |Metrics age:25.6 length:0.468 ctr:0.0071
|Article id=a110x1270 topic=t1 source=s2 tag0=w2546 tag1=w5 tag2=w10 tag3=w11 |Metrics age:37.1 length:0.438 ctr:0.0119
|Article id=a110x719 topic=t2 source=s0 tag0=w2099 tag1=w13 tag2=w32 tag3=w59 |Metrics age:4.2 length:0.157 ctr:0.0341
|Article id=a110x515 topic=t0 source=s0 tag0=w45 tag1=w70 tag2=w4 tag3=w96 |Metrics age:2.8 length:0.015 ctr:0.0271
|Article id=a110x1419 topic=t6 source=s1 tag0=w11 tag1=w20 tag2=w3 tag3=w16 |Metrics age:21.7 length:0.675 ctr:0.0401
|Article id=a110x1980 topic=t2 source=s42 tag0=w0 tag1=w118 tag2=w1716 tag3=w2342 |Metrics age:42.9 length:0.318 ctr:0.0696
|Article id=a110x629 topic=t2 source=s7 tag0=w11 tag1=w191 tag2=w5 tag3=w3 |Metrics age:21.2 length:0.544 ctr:0.029
|Article id=a110x957 topic=t5 source=s11 tag0=w8 tag1=w568 tag2=w4 tag3=w161 |Metrics age:24.5 length:0.706 ctr:0.055
|Article id=a110x1854 topic=t6 source=s2 tag0=w366 tag1=w170 tag2=w2 tag3=w1667 |Metrics age:5.7 length:0.27 ctr:0.0712
|Article id=a110x1227 topic=t5 source=s3 tag0=w0 tag1=w887 tag2=w480 tag3=w1164 |Metrics age:31 length:0.127 ctr:0.0453
|Article id=a110x1221 topic=t4 source=s13 tag0=w30 tag1=w81 tag2=w0 tag3=w10 |Metrics age:42.9 length:0.905 ctr:0.0684
|Article id=a110x834 topic=t3 source=s11 tag0=w16 tag1=w1 tag2=w12 tag3=w124 |Metrics age:33.3 length:0.17 ctr:0.0845
|Article id=a110x495 topic=t8 source=s58 tag0=w26 tag1=w6 tag2=w376 tag3=w1083 |Metrics age:30.3 length:0.686 ctr:0.0134
|Article id=a110x1620 topic=t1 source=s0 tag0=w27 tag1=w9 tag2=w258 tag3=w284 |Metrics age:38.8 length:0.369 ctr:0.0712
|Article id=a110x1591 topic=t7 source=s12 tag0=w676 tag1=w0 tag2=w0 tag3=w72 |Metrics age:18.1 length:0.846 ctr:0.0361
|Article id=a110x9 topic=t0 source=s31 tag0=w21 tag1=w103 tag2=w9 tag3=w420 |Metrics age:36.3 length:0.708 ctr:0.0896
|Article id=a110x1986 topic=t3 source=s1 tag0=w59 tag1=w14 tag2=w46 tag3=w2 |Metrics age:3.1 length:0.245 ctr:0.0031
|Article id=a110x950 topic=t9 source=s1 tag0=w1134 tag1=w17 tag2=w18 tag3=w2626 |Metrics age:42.6 length:0.688 ctr:0.039

shared |User segment=g4 country=c1 id=u110x62 read0=w2 read1=w2 read2=w710 read3=w46 read4=w39 read5=w77 read6=w111 e0:0.9504 e1:0.1772 e2:-2.0015 e3:-1.5658 |Visit device=d0 hour=h8 weekday=w3 referrer=r4
0:0:0.525 |Article id=a110x747 topic=t9 source=s19 tag0=w1285 tag1=w17 tag2=w92 tag3=w29 |Metrics age:1.1 length:0.42 ctr:0.0988
|Article id=a110x11 topic=t10 source=s5 tag0=w1 tag1=w2 tag2=w194 tag3=w224 |Metrics age length:0.047 ctr:0.0866
|Article id=a110x81 topic=t10 source=s5 tag0=w90 tag1=w22 tag2=w179 tag3=w718 |Metrics age:10.7 length:0.149 ctr:0.0263
|Article id=a110x1885 topic=t2 source=s9 tag0=w608 tag1=w6 tag2=w111 tag3=w16 |Metrics age:14.9 length:0.555 ctr:0.081
|Article id=a110x734 topic=t0 source=s38 tag0=w11 tag1=w76 tag2=w605 tag3=w2696 |Metrics age:8.3 length:0.711 ctr:0.0952
|Article id=a110x1480 topic=t7 source=s8 tag0=w2 tag1=w173 tag2=w3 tag3=w295 |Metrics age:20.2 length:0.74 ctr:0.0015
|Article id=a110x1811 topic=t0 source=s1 tag0=w23 tag1=w1 tag2=w405 tag3=w2057 |Metrics age:22.7 length:0.136 ctr:0.0639
|Article id=a110x1238 topic=t4 source=s13 tag0=w5 tag1=w1117 tag2=w1019 tag3=w138 |Metrics age:5 length:0.441 ctr:0.0821
|Article id=a110x645 topic=t3 source=s43 tag0=w241 tag1=w6 tag2=w220 tag3=w107 |Metrics age:14.1 length:0.464 ctr:0.0891
|Article id=a110x1948 topic=t8 source=s0 tag0=w7 tag1=w396 tag2=w2 tag3=w78 |Metrics age:2.3 length:0.157 ctr:0.0391
|Article id=a110x1574 topic=t3 source=s33 tag0=w629 tag1=w163 tag2=w646 tag3=w2 |Metrics age:0.9 length:0.625 ctr:0.0648
|Article id=a110x986 topic=t2 source=s3 tag0=w1484 tag1=w8 tag2=w228 tag3=w227 |Metrics age:19.1 length:0.907 ctr:0.0803
|Article id=a110x1381 topic=t6 source=s43 tag0=w6 tag1=w1 tag2=w747 tag3=w115 |Metrics age:25.3 length:0.157 ctr:0.078
|Article id=a110x581 topic=t1 source=s5 tag0=w15 tag1=w899 tag2=w373 tag3=w67 |Metrics age:9.3 length:0.667 ctr:0.0325
|Article id=a110x96 topic=t6 source=s4 tag0=w710 tag1=w23 tag2=w59 tag3=w3 |Metrics age:42.9 length:0.72 ctr:0.023
|Article id=a110x1967 topic=t0 source=s5 tag0=w9 tag1=w6 tag2=w1036 tag3=w1 |Metrics age:26.8 length:0.565 ctr:0.0622
|Article id=a110x1532 topic=t3 source=s16 tag0=w12 tag1=w0 tag2=w1087 tag3=w1 |Metrics age:15.4 length:0.674 ctr:0.0885
|Article id=a110x1043 topic=t10 source=s33 tag0=w5 tag1=w2 tag2=w220 tag3=w293 |Metrics age:7.6 length:0.989 ctr:0.0763
|Article id=a110x444 topic=t11 source=s13 tag0=w890 tag1=w173 tag2=w35 tag3=w354 |Metrics age:17.1 length:0.117 ctr:0.0781
|Article id=a110x63 topic=t11 source=s3 tag0=w0 tag1=w511 tag2=w15 tag3=w9 |Metrics age:41.4 length:0.297 ctr:0.0303

shared |User segment=g0 country=c1 id=u110x163 read0=w3 read1=w31 read2=w715 read3=w497 read4=w46 read5=w124 read6=w23 e0:0.9889 e1:-2.3138 e2:-0.4232 e3:0.9286 |Visit device=d1 hour=h7 weekday=w3 referrer=r1
|Article id=a110x369 topic=t5 source=s11 tag0=w32 tag1=w26 tag2=w7 tag3=w1 |Metrics age:3.6 length:0.771 ctr:0.0185
|Article id=a110x764 topic=t2 source=s1 tag0=w0 tag1=w513 tag2=w17 tag3=w300 |Metrics age:29.7 length:0.888 ctr:0.0477
|Article id=a110x1573 topic=t11 source=s0 tag0=w14 tag1=w100 tag2=w4 tag3=w42 |Metrics age:19.4 length:0.166 ctr:0.0975
|Article id=a110x39 topic=t10 source=s2 tag0=w2 tag1=w1 tag2=w292 tag3=w0 |Metrics age:23.3 length:0.912 ctr:0.0935
|Article id=a110x986 topic=t2 source=s3 tag0=w1484 tag1=w8 tag2=w228 tag3=w227 |Metrics age:19.1 length:0.907 ctr:0.0803
|Article id=a110x750 topic=t7 source=s4 tag0=w38 tag1=w0 tag2=w54 tag3=w3 |Metrics age:14.8 length:0.756 ctr:0.0228
|Article id=a110x1946 topic=t2 source=s0 tag0=w64 tag1=w1341 tag2=w957 tag3=w1272 |Metrics age:39.4 length:0.112 ctr:0.0273
|Article id=a110x1083 topic=t0 source=s2 tag0=w0 tag1=w4 tag2=w142 tag3=w55 |Metrics age:25.6 length:0.3 ctr:0.0151
|Article id=a110x318 topic=t10 source=s37 tag0=w1649 tag1=w102 tag2=w2620 tag3=w76 |Metrics age:47.3 length:0.581 ctr:0.0377
|Article id=a110x1165 topic=t11 source=s0 tag0=w2959 tag1=w2730 tag2=w7 tag3=w258 |Metrics age:5.5 length:0.358 ctr:0.0257
|Article id=a110x1254 topic=t2 source=s22 tag0=w493 tag1=w5 tag2=w1 tag3=w19 |Metrics age:4.4 length:0.118 ctr:0.0412
|Article id=a110x774 topic=t2 source=s13 tag0=w19 tag1=w28 tag2=w32 tag3=w2 |Metrics age:29.3 length:0.051 ctr:0.0556
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329
|Article id=a110x1413 topic=t10 source=s3 tag0=w19 tag1=w24 tag2=w1989 tag3=w120 |Metrics age:42.7 length:0.616 ctr:0.0533
|Article id=a110x1597 topic=t1 source=s5 tag0=w130 tag1=w0 tag2=w5 tag3=w263 |Metrics age:48 length:0.325 ctr:0.0553
|Article id=a110x76 topic=t2 source=s0 tag0=w39 tag1=w13 tag2=w13 tag3=w0 |Metrics age:15.9 length:0.65 ctr:0.0472
0:0:0.025 |Article id=a110x1583 topic=t11 source=s1 tag0=w2379 tag1=w15 tag2=w104 tag3=w2 |Metrics age:13.3 length:0.94 ctr:0.085
|Article id=a110x787 topic=t4 source=s6 tag0=w26 tag1=w31 tag2=w1 tag3=w1239 |Metrics age:37.6 length:0.447 ctr:0.0368
|Article id=a110x156 topic=t5 source=s10 tag0=w13 tag1=w102 tag2=w219 tag3=w183 |Metrics age:28.6 length:0.172 ctr:0.0477
|Article id=a110x1086 topic=t9 source=s0 tag0=w0 tag1=w2144 tag2=w6 tag3=w4 |Metrics age:37.1 length:0.617 ctr:0.0616

shared |User segment=g7 country=c0 id=u110x7343 read0=w0 read1=w31 read2=w207 read3=w283 read4=w0 read5=w3 read6=w12 e0:-0.3581 e1:-1.0918 e2:-0.0539 e3:0.3949 |Visit device=d0 hour=h4 weekday=w0 referrer=r4
|Article id=a110x1260 topic=t4 source=s5 tag0=w6 tag1=w81 tag2=w1299 tag3=w642 |Metrics age:4 length:0.764 ctr:0.0994
|Article id=a110x41 topic=t3 source=s28 tag0=w137 tag1=w6 tag2=w4 tag3=w25 |Metrics age:42.3 length:0.957 ctr:0.093
0:0:0.525 |Article id=a110x675 topic=t6 source=s18 tag0=w610 tag1=w2667 tag2=w132 tag3=w409 |Metrics age:33 length:0.973 ctr:0.1009
|Article id=a110x90 topic=t9 source=s40 tag0=w84 tag1=w106 tag2=w140 tag3=w50 |Metrics age:20.7 length:0.346 ctr:0.0283
|Article id=a110x1500 topic=t1 source=s2 tag0=w1743 tag1=w145 tag2=w4 tag3=w7 |Metrics age:7.9 length:0.707 ctr:0.0161
|Article id=a110x619 topic=t5 source=s45 tag0=w158 tag1=w10 tag2=w2 tag3=w1196 |Metrics age:43.8 length:0.666 ctr:0.0284
|Article id=a110x1270 topic=t1 source=s2 tag0=w2546 tag1=w5 tag2=w10 tag3=w11 |Metrics age:37.1 length:0.438 ctr:0.0119
|Article id=a110x1158 topic=t11 source=s5 tag0=w0 tag1=w15 tag2=w3 tag3=w31 |Metrics age:44 length:0.233 ctr:0.0153
|Article id=a110x169 topic=t5 source=s3 tag0=w93 tag1=w1420 tag2=w78 tag3=w168 |Metrics age:15.7 length:0.462 ctr:0.0447
|Article id=a110x595 topic=t10 source=s8 tag0=w9 tag1=w2 tag2=w53 tag3=w1675 |Metrics age:27.2 length:0.985 ctr:0.0619
|Article id=a110x1152 topic=t6 source=s55 tag0=w1 tag1=w37 tag2=w244 tag3=w788 |Metrics age:35.8 length:0.437 ctr:0.0565
|Article id=a110x163 topic=t4 source=s0 tag0=w96 tag1=w26 tag2=w12 tag3=w237 |Metrics age:30.9 length:0.57 ctr:0.0902
|Article id=a110x1514 topic=t8 source=s44 tag0=w81 tag1=w21 tag2=w112 tag3=w46 |Metrics age:36.6 length:0.964 ctr:0.086
|Article id=a110x1869 topic=t5 source=s7 tag0=w8 tag1=w133 tag2=w581 tag3=w2 |Metrics age:7.7 length:0.352 ctr:0.0426
|Article id=a110x1470 topic=t1 source=s1 tag0=w29 tag1=w3 tag2=w38 tag3=w8 |Metrics age:20.7 length:0.986 ctr:0.0839
|Article id=a110x679 topic=t8 source=s24 tag0=w2106 tag1=w7 tag2=w19 tag3=w36 |Metrics age:5.8 length:0.777 ctr:0.0158
|Article id=a110x702 topic=t8 source=s14 tag0=w133 tag1=w54 tag2=w6 tag3=w227 |Metrics age:39.2 length:0.402 ctr:0.0234
|Article id=a110x768 topic=t10 source=s0 tag0=w1077 tag1=w0 tag2=w1389 tag3=w73 |Metrics age:40.6 length:0.135 ctr:0.0713
|Article id=a110x1578 topic=t1 source=s0 tag0=w178 tag1=w1102 tag2=w97 tag3=w190 |Metrics age:7.3 length:0.311 ctr:0.0351
|Article id=a110x804 topic=t5 source=s11 tag0=w2 tag1=w102 tag2=w80 tag3=w4 |Metrics age:7.5 length:0.098 ctr:0.0326

shared |User segment=g1 country=c10 id=u110x97 read0=w5 read1=w30 read2=w1 read3=w1621 read4=w259 read5=w1344 read6=w0 e0:-0.7887 e1:-2.6235 e2:-0.2554 e3:1.2519 |Visit device=d0 hour=h6 weekday=w5 referrer=r8
|Article id=a110x733 topic=t11 source=s1 tag0=w0 tag1=w181 tag2=w437 tag3=w333 |Metrics age:39.5 length:0.434 ctr:0.0122
|Article id=a110x454 topic=t11 source=s0 tag0=w47 tag1=w25 tag2=w612 tag3=w714 |Metrics age:19.2 length:0.971 ctr:0.0417
|Article id=a110x283 topic=t2 source=s2 tag0=w27 tag1=w12 tag2=w49 tag3=w1 |Metrics age:8.3 length:0.684 ctr:0.0282
|Article id=a110x72 topic=t3 source=s0 tag0=w5 tag1=w6 tag2=w420 tag3=w1606 |Metrics age:19.9 length:0.326 ctr:0.0183
0:0:0.525 |Article id=a110x583 topic=t7 source=s6 tag0=w0 tag1=w5 tag2=w21 tag3=w10 |Metrics age:7.1 length:0.916 ctr:0.0925
|Article id=a110x1661 topic=t9 source=s7 tag0=w149 tag1=w0 tag2=w297 tag3=w2882 |Metrics age:47.6 length:0.824 ctr:0.0603
|Article id=a110x1244 topic=t6 source=s4 tag0=w12 tag1=w1032 tag2=w13 tag3=w4 |Metrics age:18.4 length:0.563 ctr:0.0295
|Article id=a110x441 topic=t9 source=s7 tag0=w132 tag1=w0 tag2=w78 tag3=w0 |Metrics age:42.7 length:0.045 ctr:0.0337
|Article id=a110x372 topic=t8 source=s7 tag0=w163 tag1=w34 tag2=w1202 tag3=w32 |Metrics age:6.3 length:0.533 ctr:0.0775
|Article id=a110x1572 topic=t8 source=s0 tag0=w0 tag1=w4 tag2=w8 tag3=w0 |Metrics age:20.6 length:0.562 ctr:0.0635
|Article id=a110x1906 topic=t3 source=s1 tag0=w75 tag1=w32 tag2=w529 tag3=w0 |Metrics age:38.4 length:0.967 ctr:0.066
|Article id=a110x490 topic=t4 source=s5 tag0=w88 tag1=w201 tag2=w0 tag3=w103 |Metrics age:26.9 length:0.234 ctr:0.0143
|Article id=a110x742 topic=t8 source=s0 tag0=w1281 tag1=w41 tag2=w280 tag3=w1471 |Metrics age:39.9 length:0.269 ctr:0.0392
|Article id=a110x1364 topic=t11 source=s9 tag0=w73 tag1=w922 tag2=w62 tag3=w1 |Metrics age:35.8 length:0.419 ctr:0.0874
|Article id=a110x1224 topic=t5 source=s0 tag0=w1 tag1=w24 tag2=w5 tag3=w20 |Metrics age:1.5 length:0.549 ctr:0.0478
|Article id=a110x857 topic=t11 source=s3 tag0=w12 tag1=w527 tag2=w71 tag3=w239 |Metrics age:40.5 length:0.719 ctr:0.0658
|Article id=a110x1045 topic=t1 source=s1 tag0=w534 tag1=w265 tag2=w68 tag3=w377 |Metrics age:29.9 length:0.255 ctr:0.0562
|Article id=a110x69 topic=t8 source=s22 tag0=w7 tag1=w1313 tag2=w93 tag3=w3 |Metrics age:42.4 length:0.936 ctr:0.069
|Article id=a110x368 topic=t10 source=s22 tag0=w931 tag1=w6 tag2=w2242 tag3=w191 |Metrics age:34.6 length:0.407 ctr:0.0843
|Article id=a110x1768 topic=t1 source=s0 tag0=w102 tag1=w18 tag2=w32 tag3=w1373 |Metrics age:7.7 length:0.78 ctr:0.0514

shared |User segment=g4 country=c22 id=u110x13 read0=w3 read1=w135 read2=w93 read3=w0 read4=w60 read5=w1 read6=w1 e0:-0.4479 e1:-0.6246 e2:-1.8414 e3:-0.6306 |Visit device=d2 hour=h8 weekday=w2 referrer=r6
|Article id=a110x1569 topic=t1 source=s0 tag0=w253 tag1=w141 tag2=w0 tag3=w0 |Metrics age:38.1 length:0.389 ctr:0.0846
|Article id=a110x1126 topic=t4 source=s32 tag0=w1 tag1=w1463 tag2=w69 tag3=w4 |Metrics age:12.8 length:0.504 ctr:0.0758
|Article id=a110x578 topic=t5 source=s28 tag0=w0 tag1=w24 tag2=w3 tag3=w1 |Metrics age:11.5 length:0.081 ctr:0.0944
|Article id=a110x772 topic=t5 source=s12 tag0=w927 tag1=w2 tag2=w202 tag3=w0 |Metrics age:40.2 length:0.806 ctr:0.0204
|Article id=a110x1081 topic=t3 source=s46 tag0=w0 tag1=w50 tag2=w175 tag3=w1440 |Metrics age:46.6 length:0.645 ctr:0.0652
|Article id=a110x34 topic=t2 source=s20 tag0=w21 tag1=w5 tag2=w2096 tag3=w69 |Metrics age:17.4 length:0.499 ctr:0.005
|Article id=a110x970 topic=t2 source=s12 tag0=w1 tag1=w2658 tag2=w710 tag3=w14 |Metrics age:5.4 length:0.638 ctr:0.0927
|Article id=a110x460 topic=t11 source=s24 tag0=w0 tag1=w0 tag2=w17 tag3=w1139 |Metrics age:8.1 length:0.212 ctr:0.0944
|Article id=a110x1478 topic=t2 source=s1 tag0=w7 tag1=w109 tag2=w653 tag3=w606 |Metrics age:0.8 length:0.476 ctr:0.0044
|Article id=a110x609 topic=t4 source=s1 tag0=w931 tag1=w122 tag2=w0 tag3=w165 |Metrics age:23.1 length:0.655 ctr:0.029
|Article id=a110x1189 topic=t9 source=s3 tag0=w238 tag1=w949 tag2=w487 tag3=w1185 |Metrics age:24.3 length:0.258 ctr:0.0939
|Article id=a110x757 topic=t5 source=s26 tag0=w42 tag1=w702 tag2=w1 tag3=w17 |Metrics age:9.2 length:0.033 ctr:0.0522
0:0:0.025 |Article id=a110x743 topic=t11 source=s2 tag0=w329 tag1=w41 tag2=w171 tag3=w2348 |Metrics age:8.7 length:0.77 ctr:0.0631
|Article id=a110x1117 topic=t1 source=s36 tag0=w283 tag1=w2891 tag2=w192 tag3=w420 |Metrics age:7 length:0.151 ctr:0.0133
|Article id=a110x658 topic=t4 source=s3 tag0=w7 tag1=w39 tag2=w19 tag3=w1599 |Metrics age:26.9 length:0.912 ctr:0.0415
|Article id=a110x1351 topic=t1 source=s2 tag0=w1 tag1=w382 tag2=w0 tag3=w26 |Metrics age:8.1 length:0.749 ctr:0.0921
|Article id=a110x40 topic=t3 source=s26 tag0=w204 tag1=w7 tag2=w1735 tag3=w967 |Metrics age:31.3 length:0.266 ctr:0.0041
|Article id=a110x560 topic=t7 source=s51 tag0=w2 tag1=w11 tag2=w9 tag3=w62 |Metrics age:39 length:0.864 ctr:0.0203
|Article id=a110x884 topic=t11 source=s5 tag0=w10 tag1=w2542 tag2=w1411 tag3=w14 |Metrics age:44.7 length:0.475 ctr:0.0656
|Article id=a110x1555 topic=t7 source=s9 tag0=w1793 tag1=w5 tag2=w0 tag3=w10 |Metrics age:4.4 length:0.05 ctr:0.0057

shared |User segment=g2 country=c3 id=u110x106 read0=w48 read1=w1869 read2=w7 read3=w71 read4=w296 read5=w1 read6=w1 e0:1.4346 e1:0.056 e2:-0.6993 e3:-0.9211 |Visit device=d0 hour=h21 weekday=w2 referrer=r17
|Article id=a110x552 topic=t4 source=s0 tag0=w0 tag1=w60 tag2=w2 tag3=w1857 |Metrics age:36.1 length:0.872 ctr:0.0978
|Article id=a110x964 topic=t7 source=s9 tag0=w89 tag1=w2356 tag2=w10 tag3=w42 |Metrics age:17.2 length:0.331 ctr:0.005
|Article id=a110x940 topic=t5 source=s0 tag0=w372 tag1=w21 tag2=w470 tag3=w7 |Metrics age:19.4 length:0.761 ctr:0.056
|Article id=a110x254 topic=t6 source=s3 tag0=w118 tag1=w0 tag2=w565 tag3=w1763 |Metrics age:37.6 length:0.18 ctr:0.0075
|Article id=a110x482 topic=t8 source=s18 tag0=w706 tag1=w244 tag2=w21 tag3=w3 |Metrics age:13.4 length:1.007 ctr:0.0678
|Article id=a110x27 topic=t8 source=s15 tag0=w101 tag1=w774 tag2=w697 tag3=w116 |Metrics age:26.4 length:0.526 ctr:0.0924
|Article id=a110x1986 topic=t3 source=s1 tag0=w59 tag1=w14 tag2=w46 tag3=w2 |Metrics age:3.1 length:0.245 ctr:0.0031
|Article id=a110x914 topic=t1 source=s1 tag0=w11 tag1=w1753 tag2=w221 tag3=w454 |Metrics age:1.1 length:0.815 ctr:0.1005
|Article id=a110x1179 topic=t8 source=s0 tag0=w17 tag1=w118 tag2=w11 tag3=w25 |Metrics age:42.4 length:0.332 ctr:0.0283
|Article id=a110x395 topic=t6 source=s8 tag0=w1409 tag1=w0 tag2=w907 tag3=w10 |Metrics age:14.3 length:0.501 ctr:0.0463
|Article id=a110x1286 topic=t8 source=s4 tag0=w136 tag1=w262 tag2=w30 tag3=w0 |Metrics age:3.3 length:0.447 ctr:0.0568
0:-1:0.025 |Article id=a110x1275 topic=t8 source=s13 tag0=w3 tag1=w242 tag2=w67 tag3=w275 |Metrics age:22.2 length:0.948 ctr:0.1005
|Article id=a110x1283 topic=t11 source=s3 tag0=w1 tag1=w5 tag2=w112 tag3=w209 |Metrics age:39.5 length:0.382 ctr:0.0998
|Article id=a110x915 topic=t0 source=s0 tag0=w51 tag1=w294 tag2=w128 tag3=w6 |Metrics age:15.7 length:0.146 ctr:0.0651
|Article id=a110x1869 topic=t5 source=s7 tag0=w8 tag1=w133 tag2=w581 tag3=w2 |Metrics age:7.7 length:0.352 ctr:0.0426
|Article id=a110x1939 topic=t0 source=s1 tag0=w18 tag1=w9 tag2=w1273 tag3=w2131 |Metrics age:43.5 length:0.519 ctr:0.0374
|Article id=a110x356 topic=t1 source=s35 tag0=w66 tag1=w68 tag2=w1362 tag3=w0 |Metrics age:39.5 length:0.792 ctr:0.02
|Article id=a110x442 topic=t2 source=s6 tag0=w159 tag1=w358 tag2=w312 tag3=w2718 |Metrics age:46.7 length:0.804 ctr:0.0965
|Article id=a110x1212 topic=t10 source=s3 tag0=w13 tag1=w662 tag2=w15 tag3=w407 |Metrics age:20.3 length:0.13 ctr:0.0865
|Article id=a110x1991 topic=t6 source=s5 tag0=w0 tag1=w30 tag2=w135 tag3=w278 |Metrics age:8.3 length:0.349 ctr:0.0088

shared |User segment=g7 country=c8 id=u110x1955 read0=w9 read1=w120 read2=w172 read3=w0 read4=w22 read5=w110 read6=w0 e0:1.5467 e1:0.9077 e2:0.0827 e3:1.006 |Visit device=d1 hour=h23 weekday=w2 referrer=r12
|Article id=a110x1028 topic=t5 source=s2 tag0=w8 tag1=w2673 tag2=w0 tag3=w4 |Metrics age:22 length:0.039 ctr:0.0757
|Article id=a110x1376 topic=t0 source=s24 tag0=w3 tag1=w1 tag2=w0 tag3=w255 |Metrics age:41.2 length:0.252 ctr:0.0261
|Article id=a110x480 topic=t10 source=s3 tag0=w1201 tag1=w446 tag2=w50 tag3=w280 |Metrics age:24.6 length:0.582 ctr:0.1006
|Article id=a110x1542 topic=t6 source=s2 tag0=w7 tag1=w14 tag2=w20 tag3=w127 |Metrics age:23.1 length:0.297 ctr:0.0271
0:0:0.025 |Article id=a110x1675 topic=t7 source=s6 tag0=w837 tag1=w21 tag2=w642 tag3=w224 |Metrics age:17.7 length:0.269 ctr:0.0448
|Article id=a110x896 topic=t2 source=s24 tag0=w619 tag1=w8 tag2=w73 tag3=w749 |Metrics age:9.1 length:0.607 ctr:0.0652
|Article id=a110x1218 topic=t4 source=s1 tag0=w7 tag1=w2 tag2=w151 tag3=w196 |Metrics age:38 length:0.525 ctr:0.0109
|Article id=a110x795 topic=t1 source=s50 tag0=w585 tag1=w89 tag2=w35 tag3=w348 |Metrics age:8.1 length:0.797 ctr:0.0449
|Article id=a110x1868 topic=t7 source=s0 tag0=w0 tag1=w23 tag2=w31 tag3=w89 |Metrics age:39 length:0.755 ctr:0.084
|Article id=a110x1602 topic=t2 source=s11 tag0=w0 tag1=w190 tag2=w8 tag3=w135 |Metrics age:12.8 length:0.921 ctr:0.0144
|Article id=a110x1440 topic=t4 source=s1 tag0=w104 tag1=w2 tag2=w124 tag3=w2 |Metrics age:47.8 length:0.221 ctr:0.0508
|Article id=a110x703 topic=t1 source=s10 tag0=w12 tag1=w29 tag2=w413 tag3=w33 |Metrics age:35.9 length:0.304 ctr:0.0728
|Article id=a110x621 topic=t0 source=s1 tag0=w42 tag1=w0 tag2=w2333 tag3=w75 |Metrics age:13.4 length:0.313 ctr:0.0354
|Article id=a110x472 topic=t6 source=s5 tag0=w2004 tag1=w5 tag2=w3 tag3=w0 |Metrics age:6.6 length:0.24 ctr:0.0805
|Article id=a110x1820 topic=t3 source=s18 tag0=w0 tag1=w34 tag2=w2268 tag3=w36 |Metrics age:29.4 length:0.705 ctr:0.0409
|Article id=a110x1581 topic=t7 source=s1 tag0=w8 tag1=w88 tag2=w376 tag3=w16 |Metrics age:30.7 length:0.011 ctr:0.0515
|Article id=a110x1695 topic=t11 source=s3 tag0=w0 tag1=w462 tag2=w2196 tag3=w276 |Metrics age:33.7 length:0.205 ctr:0.0361
|Article id=a110x1428 topic=t7 source=s2 tag0=w90 tag1=w2 tag2=w370 tag3=w103 |Metrics age:40 length:0.434 ctr:0.0255
|Article id=a110x826 topic=t11 source=s0 tag0=w1 tag1=w0 tag2=w821 tag3=w3 |Metrics age:10 length:0.023 ctr:0.0403
|Article id=a110x590 topic=t4 source=s3 tag0=w0 tag1=w287 tag2=w2 tag3=w19 |Metrics age:0.7 length:0.578 ctr:0.0652

shared |User segment=g6 country=c144 id=u110x37554 read0=w493 read1=w407 read2=w733 read3=w809 read4=w141 read5=w174 read6=w135 e0:-0.4762 e1:-0.6647 e2:1.5475 e3:-0.1994 |Visit device=d1 hour=h21 weekday=w6 referrer=r9
|Article id=a110x1875 topic=t11 source=s2 tag0=w546 tag1=w0 tag2=w2 tag3=w135 |Metrics age:26.5 length:0.229 ctr:0.0672
|Article id=a110x1218 topic=t4 source=s1 tag0=w7 tag1=w2 tag2=w151 tag3=w196 |Metrics age:38 length:0.525 ctr:0.0109
|Article id=a110x1786 topic=t0 source=s2 tag0=w290 tag1=w2794 tag2=w1076 tag3=w69 |Metrics age:41.6 length:0.944 ctr:0.0372
|Article id=a110x1706 topic=t6 source=s1 tag0=w11 tag1=w13 tag2=w12 tag3=w1 |Metrics age:27.7 length:0.258 ctr:0.094
|Article id=a110x1094 topic=t2 source=s2 tag0=w234 tag1=w34 tag2=w1762 tag3=w5 |Metrics age:7.8 length:0.108 ctr:0.0868
|Article id=a110x788 topic=t3 source=s8 tag0=w0 tag1=w198 tag2=w67 tag3=w254 |Metrics age:16.2 length:0.385 ctr:0.0944
|Article id=a110x264 topic=t1 source=s29 tag0=w38 tag1=w0 tag2=w0 tag3=w13 |Metrics age:18.2 length:0.569 ctr:0.0949
|Article id=a110x8 topic=t3 source=s17 tag0=w90 tag1=w9 tag2=w62 tag3=w0 |Metrics age:46.6 length:0.577 ctr:0.0471
|Article id=a110x1186 topic=t4 source=s0 tag0=w73 tag1=w242 tag2=w1376 tag3=w65 |Metrics age:3.1 length:0.641 ctr:0.0863
|Article id=a110x481 topic=t0 source=s9 tag0=w247 tag1=w14 tag2=w2 tag3=w0 |Metrics age:20.3 length:0.952 ctr:0.0629
|Article id=a110x975 topic=t6 source=s11 tag0=w12 tag1=w171 tag2=w2256 tag3=w703 |Metrics age:22.4 length:0.609 ctr:0.0945
|Article id=a110x363 topic=t2 source=s7 tag0=w23 tag1=w4 tag2=w20 tag3=w6 |Metrics age:25.4 length:0.429 ctr:0.0173
|Article id=a110x495 topic=t8 source=s58 tag0=w26 tag1=w6 tag2=w376 tag3=w1083 |Metrics age:30.3 length:0.686 ctr:0.0134
|Article id=a110x1212 topic=t10 source=s3 tag0=w13 tag1=w662 tag2=w15 tag3=w407 |Metrics age:20.3 length:0.13 ctr:0.0865
0:-1:0.525 |Article id=a110x1744 topic=t6 source=s2 tag0=w1081 tag1=w0 tag2=w31 tag3=w20 |Metrics age:46.5 length:0.03 ctr:0.0957
|Article id=a110x919 topic=t1 source=s0 tag0=w26 tag1=w1447 tag2=w0 tag3=w2 |Metrics age:34.5 length:0.033 ctr:0.0907
|Article id=a110x262 topic=t4 source=s1 tag0=w2 tag1=w171 tag2=w390 tag3=w448 |Metrics age:17.1 length:0.547 ctr:0.0605
|Article id=a110x1523 topic=t1 source=s4 tag0=w0 tag1=w249 tag2=w20 tag3=w31 |Metrics age:47.6 length:0.807 ctr:0.0089
|Article id=a110x65 topic=t7 source=s0 tag0=w79 tag1=w0 tag2=w11 tag3=w1069 |Metrics age:28.9 length:0.68 ctr:0.0683
|Article id=a110x683 topic=t9 source=s14 tag0=w1307 tag1=w12 tag2=w2 tag3=w2 |Metrics age:39.6 length:0.162 ctr:0.0261

shared |User segment=g4 country=c4 id=u110x24 read0=w102 read1=w25 read2=w13 read3=w4 read4=w1240 read5=w284 read6=w1 e0:-0.1392 e1:-0.5522 e2:0.7324 e3:-0.7656 |Visit device=d0 hour=h9 weekday=w0 referrer=r19
|Article id=a110x1140 topic=t6 source=s2 tag0=w3 tag1=w71 tag2=w91 tag3=w96 |Metrics age:4.5 length:0.068 ctr:0.0689
|Article id=a110x1768 topic=t1 source=s0 tag0=w102 tag1=w18 tag2=w32 tag3=w1373 |Metrics age:7.7 length:0.78 ctr:0.0514
0:-1:0.525 |Article id=a110x347 topic=t4 source=s41 tag0=w885 tag1=w381 tag2=w12 tag3=w27 |Metrics age:37.4 length:0.774 ctr:0.0992
|Article id=a110x1807 topic=t7 source=s18 tag0=w1 tag1=w5 tag2=w0 tag3=w0 |Metrics age:45.4 length:0.072 ctr:0.0962
|Article id=a110x67 topic=t5 source=s5 tag0=w54 tag1=w4 tag2=w0 tag3=w7 |Metrics age:13.6 length:0.328 ctr:0.0417
|Article id=a110x1724 topic=t5 source=s5 tag0=w62 tag1=w943 tag2=w252 tag3=w866 |Metrics age:12.3 length:0.081 ctr:0.0746
|Article id=a110x214 topic=t7 source=s22 tag0=w0 tag1=w4 tag2=w0 tag3=w2711 |Metrics age:24.7 length:0.75 ctr:0.0389
|Article id=a110x1104 topic=t4 source=s26 tag0=w38 tag1=w29 tag2=w373 tag3=w383 |Metrics age:22.7 length:0.227 ctr:0.0636
|Article id=a110x176 topic=t7 source=s0 tag0=w9 tag1=w1714 tag2=w21 tag3=w886 |Metrics age:12.7 length:0.495 ctr:0.0073
|Article id=a110x324 topic=t3 source=s21 tag0=w48 tag1=w2 tag2=w0 tag3=w73 |Metrics age:46.2 length:0.583 ctr:0.0039
|Article id=a110x92 topic=t8 source=s28 tag0=w396 tag1=w88 tag2=w1740 tag3=w251 |Metrics age:25.9 length:0.786 ctr:0.0819
|Article id=a110x667 topic=t10 source=s7 tag0=w584 tag1=w576 tag2=w46 tag3=w2646 |Metrics age:6.1 length:0.29 ctr:0.0226
|Article id=a110x644 topic=t1 source=s5 tag0=w2548 tag1=w1 tag2=w589 tag3=w941 |Metrics age:46.4 length:0.6 ctr:0.0206
|Article id=a110x774 topic=t2 source=s13 tag0=w19 tag1=w28 tag2=w32 tag3=w2 |Metrics age:29.3 length:0.051 ctr:0.0556
|Article id=a110x1799 topic=t7 source=s1 tag0=w16 tag1=w132 tag2=w624 tag3=w0 |Metrics age:46.3 length:0.585 ctr:0.0449
|Article id=a110x1895 topic=t7 source=s4 tag0=w35 tag1=w175 tag2=w1357 tag3=w7 |Metrics age:30.1 length:0.857 ctr:0.0244
|Article id=a110x589 topic=t10 source=s0 tag0=w12 tag1=w55 tag2=w34 tag3=w101 |Metrics age:6.4 length:0.83 ctr:0.0455
|Article id=a110x1480 topic=t7 source=s8 tag0=w2 tag1=w173 tag2=w3 tag3=w295 |Metrics age:20.2 length:0.74 ctr:0.0015
|Article id=a110x554 topic=t9 source=s4 tag0=w143 tag1=w278 tag2=w10 tag3=w10 |Metrics age:4.7 length:0.414 ctr:0.0427
|Article id=a110x1098 topic=t8 source=s6 tag0=w1936 tag1=w1741 tag2=w44 tag3=w141 |Metrics age:0.1 length:0.051 ctr:0.0121

shared |User segment=g2 country=c3 id=u110x4916 read0=w3 read1=w370 read2=w1 read3=w3 read4=w203 read5=w0 read6=w46 e0:-1.0779 e1:-0.7977 e2:-0.1529 e3:-2.3584 |Visit device=d0 hour=h10 weekday=w6 referrer=r12
|Article id=a110x1282 topic=t11 source=s2 tag0=w87 tag1=w53 tag2=w0 tag3=w1053 |Metrics age:22 length:0.721 ctr:0.0546
|Article id=a110x1687 topic=t0 source=s14 tag0=w207 tag1=w6 tag2=w8 tag3=w277 |Metrics age:17.8 length:0.925 ctr:0.0633
|Article id=a110x231 topic=t1 source=s6 tag0=w12 tag1=w216 tag2=w59 tag3=w20 |Metrics age:34 length:0.478 ctr:0.0046
|Article id=a110x1264 topic=t8 source=s2 tag0=w1367 tag1=w0 tag2=w531 tag3=w69 |Metrics age:41.1 length:0.986 ctr:0.0134
|Article id=a110x137 topic=t0 source=s2 tag0=w39 tag1=w5 tag2=w965 tag3=w148 |Metrics age:41 length:0.895 ctr:0.0548
|Article id=a110x6 topic=t3 source=s0 tag0=w3 tag1=w3 tag2=w93 tag3=w527 |Metrics age:25.1 length:0.507 ctr:0.0398
|Article id=a110x274 topic=t3 source=s19 tag0=w4 tag1=w116 tag2=w95 tag3=w1512 |Metrics age:24.9 length:0.765 ctr:0.084
|Article id=a110x1268 topic=t8 source=s0 tag0=w21 tag1=w221 tag2=w426 tag3=w308 |Metrics age:0.2 length:0.178 ctr:0.0927
|Article id=a110x646 topic=t3 source=s35 tag0=w0 tag1=w1275 tag2=w6 tag3=w100 |Metrics age:5.4 length:0.85 ctr:0.0776
|Article id=a110x903 topic=t0 source=s57 tag0=w559 tag1=w57 tag2=w97 tag3=w76 |Metrics age:41.9 length:0.179 ctr:0.0156
|Article id=a110x1444 topic=t5 source=s7 tag0=w3 tag1=w3 tag2=w2918 tag3=w123 |Metrics age:35.3 length:0.786 ctr:0.067
0:0:0.525 |Article id=a110x1891 topic=t10 source=s1 tag0=w0 tag1=w25 tag2=w1 tag3=w7 |Metrics age:9.7 length:0.269 ctr:0.098
|Article id=a110x1509 topic=t3 source=s35 tag0=w671 tag1=w129 tag2=w3 tag3=w0 |Metrics age:15.6 length:0.384 ctr:0.0819
|Article id=a110x892 topic=t6 source=s0 tag0=w54 tag1=w1 tag2=w2 tag3=w22 |Metrics age:18.1 length:0.647 ctr:0.0099
|Article id=a110x1357 topic=t4 source=s30 tag0=w6 tag1=w48 tag2=w2 tag3=w8 |Metrics age:18.6 length:0.772 ctr:0.0446
|Article id=a110x1792 topic=t11 source=s52 tag0=w362 tag1=w1561 tag2=w22 tag3=w298 |Metrics age:37 length:0.995 ctr:0.0668
|Article id=a110x1005 topic=t10 source=s4 tag0=w1240 tag1=w2470 tag2=w59 tag3=w195 |Metrics age:12.9 length:1.01 ctr:0.0973
|Article id=a110x1962 topic=t1 source=s0 tag0=w492 tag1=w340 tag2=w128 tag3=w1 |Metrics age:6.3 length:0.959 ctr:0.0096
|Article id=a110x1755 topic=t5 source=s4 tag0=w17 tag1=w52 tag2=w1015 tag3=w0 |Metrics age:6.4 length:0.49 ctr:0.0415
|Article id=a110x794 topic=t5 source=s0 tag0=w104 tag1=w288 tag2=w1543 tag3=w13 |Metrics age:10.9 length:0.868 ctr:0.0182

shared |User segment=g7 country=c0 id=u110x28 read0=w0 read1=w68 read2=w2 read3=w2591 read4=w34 read5=w450 read6=w126 e0:0.4788 e1:1.1027 e2:-1.9159 e3:-0.3508 |Visit device=d2 hour=h22 weekday=w5 referrer=r5
|Article id=a110x1396 topic=t0 source=s47 tag0=w1692 tag1=w17 tag2=w506 tag3=w756 |Metrics age:16.2 length:0.284 ctr:0.0392
|Article id=a110x313 topic=t11 source=s1 tag0=w4 tag1=w113 tag2=w1912 tag3=w94 |Metrics age:21.4 length:0.306 ctr:0.0756
|Article id=a110x1275 topic=t8 source=s13 tag0=w3 tag1=w242 tag2=w67 tag3=w275 |Metrics age:22.2 length:0.948 ctr:0.1005
|Article id=a110x1442 topic=t2 source=s4 tag0=w21 tag1=w0 tag2=w20 tag3=w0 |Metrics age:1.2 length:0.598 ctr:0.0908
|Article id=a110x909 topic=t2 source=s36 tag0=w426 tag1=w300 tag2=w41 tag3=w2 |Metrics age:30.8 length:0.805 ctr:0.0366
|Article id=a110x1918 topic=t6 source=s17 tag0=w5 tag1=w66 tag2=w228 tag3=w42 |Metrics age:25.9 length:0.627 ctr:0.0515
|Article id=a110x848 topic=t2 source=s1 tag0=w346 tag1=w62 tag2=w596 tag3=w3 |Metrics age:37.3 length:0.201 ctr:0.0174
|Article id=a110x75 topic=t10 source=s11 tag0=w1406 tag1=w2 tag2=w2142 tag3=w17 |Metrics age:2.4 length:0.205 ctr:0.0403
|Article id=a110x1713 topic=t10 source=s35 tag0=w327 tag1=w789 tag2=w74 tag3=w865 |Metrics age length:0.035 ctr:0.0645
|Article id=a110x198 topic=t6 source=s0 tag0=w13 tag1=w0 tag2=w0 tag3=w2 |Metrics age:28.6 length:0.623 ctr:0.0715
|Article id=a110x533 topic=t10 source=s5 tag0=w0 tag1=w4 tag2=w2198 tag3=w4 |Metrics age:27.9 length:0.876 ctr:0.0636
|Article id=a110x1547 topic=t4 source=s16 tag0=w1055 tag1=w0 tag2=w10 tag3=w11 |Metrics age:17.6 length:0.529 ctr:0.0808
|Article id=a110x1071 topic=t3 source=s0 tag0=w1 tag1=w8 tag2=w11 tag3=w3 |Metrics age:45.3 length:0.849 ctr:0.0255
|Article id=a110x875 topic=t1 source=s28 tag0=w166 tag1=w726 tag2=w0 tag3=w45 |Metrics age:41 length:0.273 ctr:0.0443
|Article id=a110x1417 topic=t0 source=s22 tag0=w258 tag1=w775 tag2=w0 tag3=w4 |Metrics age:1.5 length:0.1 ctr:0.0059
0:-1:0.025 |Article id=a110x1428 topic=t7 source=s2 tag0=w90 tag1=w2 tag2=w370 tag3=w103 |Metrics age:40 length:0.434 ctr:0.0255
|Article id=a110x1055 topic=t7 source=s54 tag0=w0 tag1=w50 tag2=w1250 tag3=w0 |Metrics age:20.3 length:0.898 ctr:0.0463
|Article id=a110x1927 topic=t11 source=s4 tag0=w2118 tag1=w1 tag2=w3 tag3=w20 |Metrics age:44 length:0.44 ctr:0.0852
|Article id=a110x4 topic=t3 source=s0 tag0=w137 tag1=w190 tag2=w2392 tag3=w951 |Metrics age:18.4 length:0.873 ctr:0.071
|Article id=a110x1165 topic=t11 source=s0 tag0=w2959 tag1=w2730 tag2=w7 tag3=w258 |Metrics age:5.5 length:0.358 ctr:0.0257

shared |User segment=g3 country=c135 id=u110x14 read0=w1579 read1=w25 read2=w115 read3=w132 read4=w742 read5=w12 read6=w2151 e0:1.2428 e1:-0.3883 e2:0.0123 e3:-0.3599 |Visit device=d1 hour=h21 weekday=w0 referrer=r13
|Article id=a110x1267 topic=t0 source=s27 tag0=w363 tag1=w8 tag2=w3 tag3=w1577 |Metrics age:39.3 length:0.634 ctr:0.0027
|Article id=a110x958 topic=t11 source=s23 tag0=w3 tag1=w3 tag2=w34 tag3=w0 |Metrics age:39.1 length:0.755 ctr:0.0923
|Article id=a110x151 topic=t3 source=s1 tag0=w2124 tag1=w896 tag2=w112 tag3=w392 |Metrics age:18.4 length:0.131 ctr:0.0554
|Article id=a110x1946 topic=t2 source=s0 tag0=w64 tag1=w1341 tag2=w957 tag3=w1272 |Metrics age:39.4 length:0.112 ctr:0.0273
|Article id=a110x181 topic=t10 source=s10 tag0=w2 tag1=w342 tag2=w808 tag3=w0 |Metrics age:38 length:0.881 ctr:0.0767
|Article id=a110x1710 topic=t0 source=s5 tag0=w10 tag1=w8 tag2=w32 tag3=w2401 |Metrics age:43.3 length:0.238 ctr:0.016
|Article id=a110x1414 topic=t7 source=s12 tag0=w14 tag1=w7 tag2=w47 tag3=w1909 |Metrics age:47.7 length:0.856 ctr:0.0705
|Article id=a110x1592 topic=t3 source=s31 tag0=w3 tag1=w20 tag2=w41 tag3=w33 |Metrics age:16.5 length:0.533 ctr:0.02
|Article id=a110x73 topic=t9 source=s15 tag0=w491 tag1=w678 tag2=w19 tag3=w61 |Metrics age:3 length:0.54 ctr:0.0185
|Article id=a110x271 topic=t3 source=s20 tag0=w1374 tag1=w356 tag2=w7 tag3=w51 |Metrics age:42.8 length:0.737 ctr:0.0788
|Article id=a110x165 topic=t2 source=s16 tag0=w391 tag1=w119 tag2=w5 tag3=w343 |Metrics age:17.6 length:0.752 ctr:0.0231
|Article id=a110x1237 topic=t5 source=s0 tag0=w124 tag1=w180 tag2=w268 tag3=w2053 |Metrics age:34.2 length:0.18 ctr:0.0633
|Article id=a110x1435 topic=t1 source=s18 tag0=w1312 tag1=w193 tag2=w94 tag3=w38 |Metrics age:41.6 length:0.565 ctr:0.0077
|Article id=a110x1356 topic=t3 source=s13 tag0=w1873 tag1=w0 tag2=w6 tag3=w69 |Metrics age:14.2 length:0.303 ctr:0.0209
|Article id=a110x1599 topic=t0 source=s0 tag0=w28 tag1=w99 tag2=w274 tag3=w1714 |Metrics age:27.8 length:0.561 ctr:0.0579
0:-1:0.525 |Article id=a110x684 topic=t2 source=s5 tag0=w10 tag1=w40 tag2=w267 tag3=w3 |Metrics age:36.2 length:0.702 ctr:0.0993
|Article id=a110x347 topic=t4 source=s41 tag0=w885 tag1=w381 tag2=w12 tag3=w27 |Metrics age:37.4 length:0.774 ctr:0.0992
|Article id=a110x936 topic=t4 source=s0 tag0=w332 tag1=w1 tag2=w3 tag3=w21 |Metrics age:20.3 length:0.335 ctr:0.0607
|Article id=a110x86 topic=t0 source=s2 tag0=w0 tag1=w11 tag2=w63 tag3=w245 |Metrics age:8.1 length:0.496 ctr:0.0835
|Article id=a110x1982 topic=t11 source=s6 tag0=w100 tag1=w275 tag2=w2606 tag3=w0 |Metrics age:6.2 length:0.206 ctr:0.0639

shared |User segment=g0 country=c1 id=u110x9 read0=w874 read1=w1 read2=w10 read3=w1592 read4=w379 read5=w0 read6=w596 e0:-0.4902 e1:0.1352 e2:-0.4673 e3:-1.9952 |Visit device=d1 hour=h3 weekday=w5 referrer=r16
|Article id=a110x504 topic=t6 source=s0 tag0=w10 tag1=w234 tag2=w9 tag3=w1165 |Metrics age:47.8 length:0.532 ctr:0.0381
|Article id=a110x632 topic=t4 source=s0 tag0=w38 tag1=w2 tag2=w46 tag3=w6 |Metrics age:13.6 length:0.861 ctr:0.0298
|Article id=a110x485 topic=t8 source=s2 tag0=w4 tag1=w153 tag2=w0 tag3=w678 |Metrics age:23.9 length:0.66 ctr:0.0972
|Article id=a110x1894 topic=t3 source=s0 tag0=w12 tag1=w7 tag2=w62 tag3=w2954 |Metrics age:47.9 length:0.474 ctr:0.0129
|Article id=a110x66 topic=t7 source=s5 tag0=w300 tag1=w32 tag2=w518 tag3=w10 |Metrics age:17.5 length:0.584 ctr:0.0322
|Article id=a110x387 topic=t11 source=s51 tag0=w213 tag1=w59 tag2=w75 tag3=w843 |Metrics age:33.4 length:0.187 ctr:0.0321
|Article id=a110x1484 topic=t2 source=s9 tag0=w0 tag1=w194 tag2=w81 tag3=w3 |Metrics age:15 length:0.402 ctr:0.0449
|Article id=a110x1330 topic=t3 source=s3 tag0=w372 tag1=w2227 tag2=w21 tag3=w979 |Metrics age:3.6 length:0.08 ctr:0.0085
|Article id=a110x1729 topic=t6 source=s5 tag0=w0 tag1=w409 tag2=w1137 tag3=w0 |Metrics age:19.3 length:0.386 ctr:0.0695
|Article id=a110x906 topic=t1 source=s1 tag0=w202 tag1=w512 tag2=w1100 tag3=w1 |Metrics age:32.2 length:0.238 ctr:0.0477
|Article id=a110x849 topic=t2 source=s1 tag0=w0 tag1=w129 tag2=w146 tag3=w9 |Metrics age:12.4 length:0.767 ctr:0.003
|Article id=a110x616 topic=t3 source=s1 tag0=w1399 tag1=w4 tag2=w144 tag3=w0 |Metrics age:33.8 length:0.341 ctr:0.0753
|Article id=a110x1561 topic=t7 source=s54 tag0=w1 tag1=w970 tag2=w2 tag3=w14 |Metrics age:10.4 length:0.079 ctr:0.0722
|Article id=a110x892 topic=t6 source=s0 tag0=w54 tag1=w1 tag2=w2 tag3=w22 |Metrics age:18.1 length:0.647 ctr:0.0099
|Article id=a110x68 topic=t6 source=s5 tag0=w28 tag1=w0 tag2=w0 tag3=w546 |Metrics age:48.1 length:0.833 ctr:0.035
|Article id=a110x517 topic=t6 source=s23 tag0=w0 tag1=w3 tag2=w1089 tag3=w195 |Metrics age:5 length:0.109 ctr:0.0892
|Article id=a110x270 topic=t0 source=s7 tag0=w0 tag1=w217 tag2=w7 tag3=w209 |Metrics age:12 length:0.315 ctr:0.0309
0:0:0.525 |Article id=a110x1275 topic=t8 source=s13 tag0=w3 tag1=w242 tag2=w67 tag3=w275 |Metrics age:22.2 length:0.948 ctr:0.1005
|Article id=a110x334 topic=t2 source=s7 tag0=w66 tag1=w41 tag2=w3 tag3=w0 |Metrics age:32.6 length:0.762 ctr:0.0276
|Article id=a110x72 topic=t3 source=s0 tag0=w5 tag1=w6 tag2=w420 tag3=w1606 |Metrics age:19.9 length:0.326 ctr:0.0183

shared |User segment=g1 country=c29 id=u110x66 read0=w1009 read1=w14 read2=w1 read3=w263 read4=w310 read5=w1701 read6=w21 e0:0.8214 e1:0.1708 e2:-0.5163 e3:-0.7278 |Visit device=d2 hour=h12 weekday=w4 referrer=r8
0:0:0.025 |Article id=a110x467 topic=t10 source=s1 tag0=w9 tag1=w8 tag2=w1226 tag3=w26 |Metrics age:47.6 length:0.473 ctr:0.0296
|Article id=a110x1639 topic=t5 source=s30 tag0=w104 tag1=w1143 tag2=w731 tag3=w306 |Metrics age:47.8 length:0.822 ctr:0.0355
|Article id=a110x1684 topic=t10 source=s30 tag0=w23 tag1=w1336 tag2=w86 tag3=w93 |Metrics age:13 length:0.723 ctr:0.0107
|Article id=a110x167 topic=t9 source=s12 tag0=w325 tag1=w1775 tag2=w1648 tag3=w112 |Metrics age:39.3 length:0.723 ctr:0.0728
|Article id=a110x145 topic=t3 source=s13 tag0=w74 tag1=w2605 tag2=w72 tag3=w118 |Metrics age:28.5 length:0.855 ctr:0.0775
|Article id=a110x673 topic=t3 source=s7 tag0=w68 tag1=w317 tag2=w11 tag3=w22 |Metrics age:32.3 length:0.452 ctr:0.1002
|Article id=a110x916 topic=t0 source=s4 tag0=w64 tag1=w330 tag2=w28 tag3=w166 |Metrics age:31.7 length:0.268 ctr:0.0305
|Article id=a110x1518 topic=t0 source=s26 tag0=w123 tag1=w41 tag2=w3 tag3=w1245 |Metrics age:31.8 length:0.661 ctr:0.032
|Article id=a110x1938 topic=t7 source=s4 tag0=w686 tag1=w0 tag2=w518 tag3=w311 |Metrics age:10.9 length:0.257 ctr:0.0551
|Article id=a110x689 topic=t1 source=s10 tag0=w59 tag1=w5 tag2=w10 tag3=w2 |Metrics age:47.1 length:0.777 ctr:0.0965
|Article id=a110x1475 topic=t0 source=s2 tag0=w58 tag1=w0 tag2=w698 tag3=w295 |Metrics age:47.9 length:0.24 ctr:0.0451
|Article id=a110x1056 topic=t4 source=s21 tag0=w2028 tag1=w11 tag2=w7 tag3=w11 |Metrics age:12.3 length:0.836 ctr:0.0187
|Article id=a110x671 topic=t3 source=s1 tag0=w0 tag1=w1 tag2=w87 tag3=w146 |Metrics age:12.2 length:0.788 ctr:0.0831
|Article id=a110x249 topic=t4 source=s1 tag0=w412 tag1=w4 tag2=w313 tag3=w2 |Metrics age:36.9 length:0.426 ctr:0.0314
|Article id=a110x1204 topic=t6 source=s20 tag0=w1 tag1=w296 tag2=w753 tag3=w63 |Metrics age:39.6 length:0.903 ctr:0.0809
|Article id=a110x596 topic=t1 source=s22 tag0=w229 tag1=w893 tag2=w423 tag3=w11 |Metrics age:17.9 length:0.492 ctr:0.0569
|Article id=a110x913 topic=t3 source=s1 tag0=w9 tag1=w641 tag2=w0 tag3=w1 |Metrics age:10.5 length:0.716 ctr:0.0172
|Article id=a110x893 topic=t3 source=s0 tag0=w145 tag1=w507 tag2=w5 tag3=w15 |Metrics age:22.7 length:0.503 ctr:0.045
|Article id=a110x1799 topic=t7 source=s1 tag0=w16 tag1=w132 tag2=w624 tag3=w0 |Metrics age:46.3 length:0.585 ctr:0.0449
|Article id=a110x703 topic=t1 source=s10 tag0=w12 tag1=w29 tag2=w413 tag3=w33 |Metrics age:35.9 length:0.304 ctr:0.0728

shared |User segment=g2 country=c4 id=u110x24 read0=w7 read1=w4 read2=w879 read3=w17 read4=w1045 read5=w3 read6=w343 e0:0.586 e1:1.0586 e2:0.5269 e3:-0.8019 |Visit device=d0 hour=h2 weekday=w3 referrer=r9
|Article id=a110x704 topic=t5 source=s3 tag0=w78 tag1=w39 tag2=w33 tag3=w0 |Metrics age:41.9 length:0.357 ctr:0.0925
|Article id=a110x1749 topic=t10 source=s1 tag0=w6 tag1=w32 tag2=w2269 tag3=w1817 |Metrics age:45.1 length:0.167 ctr:0.0571
|Article id=a110x1233 topic=t2 source=s1 tag0=w10 tag1=w58 tag2=w279 tag3=w582 |Metrics age:42 length:0.02 ctr:0.047
|Article id=a110x1391 topic=t1 source=s43 tag0=w1 tag1=w11 tag2=w256 tag3=w101 |Metrics age:13.6 length:0.079 ctr:0.0598
|Article id=a110x405 topic=t1 source=s6 tag0=w0 tag1=w21 tag2=w0 tag3=w6 |Metrics age:11.6 length:0.069 ctr:0.0116
|Article id=a110x1275 topic=t8 source=s13 tag0=w3 tag1=w242 tag2=w67 tag3=w275 |Metrics age:22.2 length:0.948 ctr:0.1005
|Article id=a110x1369 topic=t2 source=s1 tag0=w2 tag1=w76 tag2=w323 tag3=w59 |Metrics age:44.1 length:1.002 ctr:0.0651
|Article id=a110x1055 topic=t7 source=s54 tag0=w0 tag1=w50 tag2=w1250 tag3=w0 |Metrics age:20.3 length:0.898 ctr:0.0463
|Article id=a110x899 topic=t6 source=s52 tag0=w1549 tag1=w1231 tag2=w6 tag3=w1356 |Metrics age:25.9 length:0.109 ctr:0.0626
0:0:0.025 |Article id=a110x1741 topic=t0 source=s0 tag0=w135 tag1=w2540 tag2=w58 tag3=w1554 |Metrics age:14.3 length:0.086 ctr:0.07
|Article id=a110x433 topic=t9 source=s4 tag0=w0 tag1=w5 tag2=w693 tag3=w2 |Metrics age:5.2 length:0.121 ctr:0.0686
|Article id=a110x1750 topic=t5 source=s17 tag0=w27 tag1=w792 tag2=w0 tag3=w47 |Metrics age:0.5 length:0.95 ctr:0.0082
|Article id=a110x649 topic=t9 source=s30 tag0=w396 tag1=w9 tag2=w38 tag3=w712 |Metrics age:42.9 length:0.195 ctr:0.0599
|Article id=a110x168 topic=t10 source=s10 tag0=w675 tag1=w15 tag2=w8 tag3=w66 |Metrics age:28.1 length:0.759 ctr:0.0197
|Article id=a110x213 topic=t6 source=s26 tag0=w18 tag1=w78 tag2=w651 tag3=w25 |Metrics age:9.9 length:0.211 ctr:0.0546
|Article id=a110x404 topic=t8 source=s20 tag0=w439 tag1=w7 tag2=w1 tag3=w114 |Metrics age:42.2 length:0.919 ctr:0.0962
|Article id=a110x624 topic=t6 source=s15 tag0=w0 tag1=w0 tag2=w30 tag3=w667 |Metrics age:33.9 length:0.21 ctr:0.0373
|Article id=a110x77 topic=t8 source=s4 tag0=w5 tag1=w0 tag2=w589 tag3=w128 |Metrics age:24.3 length:0.132 ctr:0.054
|Article id=a110x21 topic=t9 source=s25 tag0=w17 tag1=w0 tag2=w54 tag3=w288 |Metrics age:35.6 length:0.174 ctr:0.0355
|Article id=a110x1724 topic=t5 source=s5 tag0=w62 tag1=w943 tag2=w252 tag3=w866 |Metrics age:12.3 length:0.081 ctr:0.0746

shared |User segment=g5 country=c6 id=u110x346 read0=w224 read1=w288 read2=w99 read3=w1 read4=w322 read5=w2229 read6=w2029 e0:-1.4223 e1:-0.0028 e2:0.9425 e3:0.2943 |Visit device=d1 hour=h13 weekday=w4 referrer=r19
|Article id=a110x781 topic=t4 source=s12 tag0=w458 tag1=w62 tag2=w93 tag3=w31 |Metrics age:21.6 length:0.366 ctr:0.0738
|Article id=a110x1143 topic=t5 source=s14 tag0=w156 tag1=w0 tag2=w2299 tag3=w3 |Metrics age:32.6 length:0.339 ctr:0.0619
|Article id=a110x971 topic=t10 source=s2 tag0=w1145 tag1=w1496 tag2=w5 tag3=w243 |Metrics age:40.2 length:0.909 ctr:0.0523
|Article id=a110x1930 topic=t8 source=s0 tag0=w964 tag1=w209 tag2=w1337 tag3=w0 |Metrics age:37 length:0.878 ctr:0.0352
0:-1:0.525 |Article id=a110x665 topic=t0 source=s58 tag0=w14 tag1=w2826 tag2=w94 tag3=w106 |Metrics age:1.8 length:0.531 ctr:0.088
|Article id=a110x1357 topic=t4 source=s30 tag0=w6 tag1=w48 tag2=w2 tag3=w8 |Metrics age:18.6 length:0.772 ctr:0.0446
|Article id=a110x1104 topic=t4 source=s26 tag0=w38 tag1=w29 tag2=w373 tag3=w383 |Metrics age:22.7 length:0.227 ctr:0.0636
|Article id=a110x742 topic=t8 source=s0 tag0=w1281 tag1=w41 tag2=w280 tag3=w1471 |Metrics age:39.9 length:0.269 ctr:0.0392
|Article id=a110x842 topic=t7 source=s39 tag0=w2 tag1=w13 tag2=w218 tag3=w19 |Metrics age:5.9 length:0.721 ctr:0.0323
|Article id=a110x388 topic=t11 source=s13 tag0=w1 tag1=w100 tag2=w2585 tag3=w4 |Metrics age:15.5 length:0.899 ctr:0.0015
|Article id=a110x1089 topic=t0 source=s7 tag0=w31 tag1=w104 tag2=w1 tag3=w432 |Metrics age length:0.63 ctr:0.0359
|Article id=a110x1279 topic=t9 source=s6 tag0=w18 tag1=w6 tag2=w19 tag3=w11 |Metrics age:22.4 length:0.9 ctr:0.0645
|Article id=a110x337 topic=t8 source=s1 tag0=w207 tag1=w21 tag2=w358 tag3=w36 |Metrics age:40.5 length:0.783 ctr:0.0043
|Article id=a110x1126 topic=t4 source=s32 tag0=w1 tag1=w1463 tag2=w69 tag3=w4 |Metrics age:12.8 length:0.504 ctr:0.0758
|Article id=a110x1795 topic=t7 source=s40 tag0=w767 tag1=w2 tag2=w97 tag3=w78 |Metrics age:7.5 length:0.284 ctr:0.0183
|Article id=a110x1141 topic=t5 source=s10 tag0=w2 tag1=w20 tag2=w960 tag3=w1561 |Metrics age:32.2 length:0.227 ctr:0.0824
|Article id=a110x1459 topic=t3 source=s42 tag0=w708 tag1=w0 tag2=w48 tag3=w2003 |Metrics age:4.1 length:0.624 ctr:0.0174
|Article id=a110x546 topic=t2 source=s0 tag0=w25 tag1=w11 tag2=w201 tag3=w0 |Metrics age:43.9 length:0.45 ctr:0.0661
|Article id=a110x1200 topic=t7 source=s4 tag0=w197 tag1=w770 tag2=w1026 tag3=w459 |Metrics age:47.3 length:0.304 ctr:0.0755
|Article id=a110x1947 topic=t4 source=s2 tag0=w17 tag1=w1 tag2=w27 tag3=w38 |Metrics age:29 length:0.638 ctr:0.0517

shared |User segment=g4 country=c24 id=u110x43323 read0=w385 read1=w3 read2=w57 read3=w0 read4=w0 read5=w2902 read6=w1689 e0:0.451 e1:-0.7029 e2:-0.3487 e3:-1.5087 |Visit device=d0 hour=h8 weekday=w6 referrer=r2
|Article id=a110x518 topic=t7 source=s0 tag0=w19 tag1=w383 tag2=w14 tag3=w7 |Metrics age:5.9 length:0.636 ctr:0.0627
|Article id=a110x722 topic=t10 source=s10 tag0=w232 tag1=w2 tag2=w190 tag3=w3 |Metrics age:27.7 length:0.889 ctr:0.0128
|Article id=a110x178 topic=t8 source=s34 tag0=w37 tag1=w1600 tag2=w15 tag3=w32 |Metrics age:32.5 length:0.432 ctr:0.0214
|Article id=a110x1859 topic=t3 source=s3 tag0=w20 tag1=w3 tag2=w14 tag3=w123 |Metrics age:34.5 length:1.005 ctr:0.0429
|Article id=a110x989 topic=t9 source=s0 tag0=w1 tag1=w276 tag2=w3 tag3=w3 |Metrics age:45 length:0.395 ctr:0.0123
|Article id=a110x884 topic=t11 source=s5 tag0=w10 tag1=w2542 tag2=w1411 tag3=w14 |Metrics age:44.7 length:0.475 ctr:0.0656
0:0:0.025 |Article id=a110x1668 topic=t9 source=s7 tag0=w3 tag1=w635 tag2=w72 tag3=w908 |Metrics age:38.5 length:0.525 ctr:0.0023
|Article id=a110x1522 topic=t7 source=s0 tag0=w312 tag1=w3 tag2=w38 tag3=w6 |Metrics age:7.4 length:0.49 ctr:0.0932
|Article id=a110x1256 topic=t4 source=s4 tag0=w51 tag1=w0 tag2=w1 tag3=w117 |Metrics age:33.4 length:0.211 ctr:0.0399
|Article id=a110x31 topic=t10 source=s13 tag0=w65 tag1=w63 tag2=w0 tag3=w342 |Metrics age:30.4 length:0.688 ctr:0.015
|Article id=a110x244 topic=t2 source=s20 tag0=w3 tag1=w5 tag2=w27 tag3=w10 |Metrics age:31.2 length:0.97 ctr:0.1009
|Article id=a110x1611 topic=t2 source=s54 tag0=w1971 tag1=w62 tag2=w1850 tag3=w748 |Metrics age:23.5 length:0.137 ctr:0.0525
|Article id=a110x234 topic=t4 source=s31 tag0=w25 tag1=w0 tag2=w1 tag3=w0 |Metrics age:18 length:0.077 ctr:0.0338
|Article id=a110x64 topic=t8 source=s0 tag0=w61 tag1=w6 tag2=w305 tag3=w1 |Metrics age:1.3 length:0.203 ctr:0.0867
|Article id=a110x361 topic=t10 source=s2 tag0=w250 tag1=w34 tag2=w21 tag3=w2 |Metrics age:26.1 length:0.18 ctr:0.0983
|Article id=a110x1482 topic=t5 source=s2 tag0=w1 tag1=w3 tag2=w11 tag3=w307 |Metrics age:1.9 length:0.09 ctr:0.0344
|Article id=a110x1836 topic=t0 source=s1 tag0=w643 tag1=w204 tag2=w0 tag3=w499 |Metrics age:43 length:0.588 ctr:0.0819
|Article id=a110x1252 topic=t10 source=s0 tag0=w953 tag1=w21 tag2=w3 tag3=w441 |Metrics age:22.5 length:0.87 ctr:0.0802
|Article id=a110x1308 topic=t3 source=s6 tag0=w26 tag1=w281 tag2=w96 tag3=w47 |Metrics age:1.7 length:0.949 ctr:0.0559
|Article id=a110x1353 topic=t2 source=s3 tag0=w17 tag1=w380 tag2=w1 tag3=w11 |Metrics age:12.7 length:0.341 ctr:0.0838

shared |User segment=g1 country=c11 id=u110x4789 read0=w2 read1=w2 read2=w1248 read3=w0 read4=w79 read5=w2706 read6=w1 e0:-2.6574 e1:0.7468 e2:1.0078 e3:0.5738 |Visit device=d0 hour=h9 weekday=w3 referrer=r4
|Article id=a110x1137 topic=t2 source=s1 tag0=w1 tag1=w389 tag2=w7 tag3=w1495 |Metrics age:21.2 length:0.503 ctr:0.085
|Article id=a110x547 topic=t0 source=s0 tag0=w214 tag1=w252 tag2=w1 tag3=w7 |Metrics age:11.6 length:0.186 ctr:0.0984
0:-1:0.525 |Article id=a110x1283 topic=t11 source=s3 tag0=w1 tag1=w5 tag2=w112 tag3=w209 |Metrics age:39.5 length:0.382 ctr:0.0998
|Article id=a110x818 topic=t11 source=s8 tag0=w71 tag1=w331 tag2=w32 tag3=w12 |Metrics age:32.3 length:0.343 ctr:0.0944
|Article id=a110x1167 topic=t11 source=s6 tag0=w7 tag1=w2917 tag2=w437 tag3=w154 |Metrics age:21.6 length:0.78 ctr:0.0196
|Article id=a110x1057 topic=t11 source=s3 tag0=w1118 tag1=w10 tag2=w8 tag3=w83 |Metrics age:33.9 length:0.712 ctr:0.0809
|Article id=a110x1145 topic=t8 source=s26 tag0=w31 tag1=w1218 tag2=w1667 tag3=w6 |Metrics age:34.2 length:0.407 ctr:0.077
|Article id=a110x1954 topic=t10 source=s12 tag0=w300 tag1=w445 tag2=w337 tag3=w1056 |Metrics age:41.1 length:0.653 ctr:0.0303
|Article id=a110x907 topic=t3 source=s0 tag0=w43 tag1=w20 tag2=w0 tag3=w35 |Metrics age:18.7 length:0.236 ctr:0.0358
|Article id=a110x755 topic=t0 source=s15 tag0=w303 tag1=w152 tag2=w0 tag3=w5 |Metrics age:43.2 length:0.174 ctr:0.0587
|Article id=a110x180 topic=t5 source=s1 tag0=w635 tag1=w14 tag2=w480 tag3=w68 |Metrics age:45.5 length:0.41 ctr:0.0265
|Article id=a110x487 topic=t6 source=s7 tag0=w119 tag1=w408 tag2=w101 tag3=w1 |Metrics age:21.1 length:0.657 ctr:0.0252
|Article id=a110x987 topic=t9 source=s8 tag0=w2 tag1=w7 tag2=w11 tag3=w193 |Metrics age:9.3 length:0.663 ctr:0.0727
|Article id=a110x64 topic=t8 source=s0 tag0=w61 tag1=w6 tag2=w305 tag3=w1 |Metrics age:1.3 length:0.203 ctr:0.0867
|Article id=a110x1848 topic=t1 source=s2 tag0=w481 tag1=w2722 tag2=w369 tag3=w1 |Metrics age:25.9 length:0.708 ctr:0.0141
|Article id=a110x1824 topic=t10 source=s3 tag0=w93 tag1=w5 tag2=w1300 tag3=w1290 |Metrics age:37.3 length:0.01 ctr:0.0715
|Article id=a110x529 topic=t3 source=s21 tag0=w399 tag1=w1 tag2=w146 tag3=w7 |Metrics age:3.3 length:0.118 ctr:0.0293
|Article id=a110x287 topic=t10 source=s4 tag0=w310 tag1=w0 tag2=w30 tag3=w444 |Metrics age:7.9 length:0.124 ctr:0.0833
|Article id=a110x1029 topic=t8 source=s57 tag0=w1898 tag1=w126 tag2=w73 tag3=w4 |Metrics age:19.4 length:0.45 ctr:0.0768
|Article id=a110x154 topic=t3 source=s22 tag0=w1957 tag1=w306 tag2=w0 tag3=w76 |Metrics age:28.7 length:0.801 ctr:0.0522

shared |User segment=g1 country=c29 id=u110x150 read0=w1905 read1=w52 read2=w65 read3=w1656 read4=w103 read5=w27 read6=w25 e0:-1.2531 e1:-0.0042 e2:0.7953 e3:-0.3189 |Visit device=d1 hour=h13 weekday=w1 referrer=r15
|Article id=a110x415 topic=t1 source=s0 tag0=w7 tag1=w2 tag2=w0 tag3=w1 |Metrics age:35.3 length:0.882 ctr:0.0263
|Article id=a110x1833 topic=t5 source=s6 tag0=w1 tag1=w2 tag2=w0 tag3=w1 |Metrics age:33.3 length:0.78 ctr:0.0394
|Article id=a110x1696 topic=t3 source=s0 tag0=w23 tag1=w0 tag2=w8 tag3=w0 |Metrics age:11.5 length:0.2 ctr:0.0413
|Article id=a110x280 topic=t7 source=s0 tag0=w20 tag1=w5 tag2=w17 tag3=w829 |Metrics age:19.2 length:0.88 ctr:0.0481
|Article id=a110x580 topic=t4 source=s50 tag0=w1176 tag1=w18 tag2=w1987 tag3=w12 |Metrics age:40.2 length:0.11 ctr:0.063
|Article id=a110x1871 topic=t11 source=s1 tag0=w446 tag1=w41 tag2=w683 tag3=w79 |Metrics age:15.9 length:0.143 ctr:0.0942
|Article id=a110x1371 topic=t4 source=s0 tag0=w48 tag1=w0 tag2=w410 tag3=w229 |Metrics age:24.3 length:0.895 ctr:0.0829
|Article id=a110x500 topic=t6 source=s0 tag0=w1 tag1=w15 tag2=w17 tag3=w1137 |Metrics age:18.9 length:0.022 ctr:0.0335
|Article id=a110x752 topic=t9 source=s5 tag0=w93 tag1=w821 tag2=w887 tag3=w27 |Metrics age:47.1 length:0.101 ctr:0.0089
|Article id=a110x1679 topic=t4 source=s32 tag0=w0 tag1=w103 tag2=w3 tag3=w0 |Metrics age:48 length:0.501 ctr:0.0193
|Article id=a110x1854 topic=t6 source=s2 tag0=w366 tag1=w170 tag2=w2 tag3=w1667 |Metrics age:5.7 length:0.27 ctr:0.0712
|Article id=a110x968 topic=t4 source=s18 tag0=w17 tag1=w5 tag2=w23 tag3=w1152 |Metrics age:10.7 length:0.928 ctr:0.0015
|Article id=a110x453 topic=t1 source=s0 tag0=w892 tag1=w2 tag2=w0 tag3=w11 |Metrics age:15.9 length:0.491 ctr:0.0848
|Article id=a110x393 topic=t10 source=s9 tag0=w2 tag1=w1570 tag2=w1241 tag3=w114 |Metrics age:28 length:0.211 ctr:0.0955
|Article id=a110x866 topic=t11 source=s0 tag0=w1022 tag1=w14 tag2=w90 tag3=w54 |Metrics age:13.9 length:0.807 ctr:0.034
0:-1:0.025 |Article id=a110x959 topic=t2 source=s0 tag0=w163 tag1=w67 tag2=w172 tag3=w0 |Metrics age:12.6 length:0.47 ctr:0.0753
|Article id=a110x1107 topic=t4 source=s57 tag0=w1437 tag1=w0 tag2=w1641 tag3=w193 |Metrics age:27.6 length:0.206 ctr:0.0498
|Article id=a110x5 topic=t2 source=s0 tag0=w33 tag1=w297 tag2=w13 tag3=w3 |Metrics age:13.8 length:0.219 ctr:0.0201
|Article id=a110x1316 topic=t7 source=s1 tag0=w12 tag1=w1 tag2=w2200 tag3=w54 |Metrics age:20.1 length:0.704 ctr:0.0774
|Article id=a110x351 topic=t3 source=s23 tag0=w2712 tag1=w146 tag2=w265 tag3=w48 |Metrics age:41.4 length:0.936 ctr:0.0719

shared |User segment=g6 country=c23 id=u110x6 read0=w0 read1=w22 read2=w0 read3=w67 read4=w2 read5=w27 read6=w0 e0:-0.7807 e1:-0.4319 e2:1.1415 e3:1.597 |Visit device=d1 hour=h21 weekday=w5 referrer=r5
|Article id=a110x356 topic=t1 source=s35 tag0=w66 tag1=w68 tag2=w1362 tag3=w0 |Metrics age:39.5 length:0.792 ctr:0.02
|Article id=a110x971 topic=t10 source=s2 tag0=w1145 tag1=w1496 tag2=w5 tag3=w243 |Metrics age:40.2 length:0.909 ctr:0.0523
|Article id=a110x1506 topic=t9 source=s17 tag0=w2 tag1=w3 tag2=w91 tag3=w569 |Metrics age:23.8 length:0.375 ctr:0.0089
|Article id=a110x1317 topic=t8 source=s3 tag0=w266 tag1=w100 tag2=w1 tag3=w2706 |Metrics age:28.9 length:0.482 ctr:0.0895
|Article id=a110x1582 topic=t2 source=s0 tag0=w11 tag1=w7 tag2=w845 tag3=w41 |Metrics age:11.9 length:0.637 ctr:0.057
|Article id=a110x370 topic=t4 source=s1 tag0=w86 tag1=w1614 tag2=w0 tag3=w389 |Metrics age:3.7 length:0.155 ctr:0.0542
|Article id=a110x851 topic=t2 source=s0 tag0=w89 tag1=w736 tag2=w5 tag3=w7 |Metrics age:7.8 length:0.233 ctr:0.1005
|Article id=a110x1019 topic=t8 source=s9 tag0=w111 tag1=w10 tag2=w1196 tag3=w4 |Metrics age:17.9 length:0.096 ctr:0.0819
|Article id=a110x875 topic=t1 source=s28 tag0=w166 tag1=w726 tag2=w0 tag3=w45 |Metrics age:41 length:0.273 ctr:0.0443
|Article id=a110x358 topic=t5 source=s16 tag0=w3 tag1=w2080 tag2=w3 tag3=w62 |Metrics age:38.5 length:0.44 ctr:0.0136
|Article id=a110x186 topic=t9 source=s23 tag0=w2 tag1=w4 tag2=w548 tag3=w2 |Metrics age:34.3 length:0.612 ctr:0.0093
|Article id=a110x704 topic=t5 source=s3 tag0=w78 tag1=w39 tag2=w33 tag3=w0 |Metrics age:41.9 length:0.357 ctr:0.0925
|Article id=a110x579 topic=t8 source=s32 tag0=w2526 tag1=w7 tag2=w0 tag3=w40 |Metrics age:24.8 length:0.518 ctr:0.0648
|Article id=a110x1238 topic=t4 source=s13 tag0=w5 tag1=w1117 tag2=w1019 tag3=w138 |Metrics age:5 length:0.441 ctr:0.0821
|Article id=a110x1041 topic=t9 source=s1 tag0=w25 tag1=w1 tag2=w2760 tag3=w839 |Metrics age:22.3 length:0.28 ctr:0.0857
|Article id=a110x1256 topic=t4 source=s4 tag0=w51 tag1=w0 tag2=w1 tag3=w117 |Metrics age:33.4 length:0.211 ctr:0.0399
0:0:0.025 |Article id=a110x166 topic=t1 source=s19 tag0=w15 tag1=w5 tag2=w0 tag3=w82 |Metrics age:21 length:0.743 ctr:0.0709
|Article id=a110x38 topic=t10 source=s1 tag0=w3 tag1=w30 tag2=w101 tag3=w270 |Metrics age:3.6 length:0.444 ctr:0.0987
|Article id=a110x1014 topic=t6 source=s36 tag0=w726 tag1=w1 tag2=w6 tag3=w4 |Metrics age:27.6 length:0.705 ctr:0.0133
|Article id=a110x375 topic=t3 source=s5 tag0=w447 tag1=w2084 tag2=w96 tag3=w3 |Metrics age:8.3 length:0.849 ctr:0.0597

shared |User segment=g1 country=c1 id=u110x216 read0=w31 read1=w379 read2=w1321 read3=w3 read4=w6 read5=w0 read6=w758 e0:0.3261 e1:0.0745 e2:-2.3896 e3:0.9035 |Visit device=d1 hour=h13 weekday=w3 referrer=r15
|Article id=a110x23 topic=t8 source=s8 tag0=w31 tag1=w1923 tag2=w2926 tag3=w39 |Metrics age:25 length:0.736 ctr:0.0694
|Article id=a110x233 topic=t7 source=s3 tag0=w304 tag1=w1293 tag2=w1 tag3=w1166 |Metrics age:16.6 length:0.862 ctr:0.0572
|Article id=a110x562 topic=t10 source=s20 tag0=w361 tag1=w152 tag2=w316 tag3=w255 |Metrics age:32.2 length:0.282 ctr:0.0608
|Article id=a110x157 topic=t3 source=s4 tag0=w2 tag1=w68 tag2=w6 tag3=w10 |Metrics age:11.2 length:0.984 ctr:0.0176
|Article id=a110x1862 topic=t1 source=s3 tag0=w124 tag1=w44 tag2=w1418 tag3=w85 |Metrics age:11.5 length:0.535 ctr:0.0541
|Article id=a110x1254 topic=t2 source=s22 tag0=w493 tag1=w5 tag2=w1 tag3=w19 |Metrics age:4.4 length:0.118 ctr:0.0412
|Article id=a110x650 topic=t8 source=s5 tag0=w46 tag1=w35 tag2=w37 tag3=w0 |Metrics age:45.3 length:0.061 ctr:0.0188
|Article id=a110x793 topic=t6 source=s5 tag0=w273 tag1=w1 tag2=w65 tag3=w7 |Metrics age:46.2 length:0.916 ctr:0.0303
|Article id=a110x1252 topic=t10 source=s0 tag0=w953 tag1=w21 tag2=w3 tag3=w441 |Metrics age:22.5 length:0.87 ctr:0.0802
0:0:0.525 |Article id=a110x740 topic=t3 source=s28 tag0=w1 tag1=w0 tag2=w636 tag3=w1 |Metrics age:44.3 length:0.838 ctr:0.1007
|Article id=a110x874 topic=t1 source=s1 tag0=w233 tag1=w1632 tag2=w81 tag3=w1 |Metrics age:45.9 length:0.776 ctr:0.0052
|Article id=a110x1602 topic=t2 source=s11 tag0=w0 tag1=w190 tag2=w8 tag3=w135 |Metrics age:12.8 length:0.921 ctr:0.0144
|Article id=a110x1639 topic=t5 source=s30 tag0=w104 tag1=w1143 tag2=w731 tag3=w306 |Metrics age:47.8 length:0.822 ctr:0.0355
|Article id=a110x1232 topic=t4 source=s1 tag0=w339 tag1=w1 tag2=w0 tag3=w1 |Metrics age:42.6 length:0.625 ctr:0.0254
|Article id=a110x634 topic=t5 source=s12 tag0=w3 tag1=w32 tag2=w7 tag3=w73 |Metrics age:40.8 length:0.297 ctr:0.0832
|Article id=a110x256 topic=t2 source=s4 tag0=w18 tag1=w8 tag2=w202 tag3=w794 |Metrics age:38.1 length:0.695 ctr:0.0994
|Article id=a110x1764 topic=t2 source=s32 tag0=w29 tag1=w5 tag2=w1 tag3=w118 |Metrics age:41.9 length:0.713 ctr:0.0703
|Article id=a110x1391 topic=t1 source=s43 tag0=w1 tag1=w11 tag2=w256 tag3=w101 |Metrics age:13.6 length:0.079 ctr:0.0598
|Article id=a110x1801 topic=t7 source=s9 tag0=w918 tag1=w368 tag2=w5 tag3=w156 |Metrics age:29 length:0.183 ctr:0.0564
|Article id=a110x715 topic=t8 source=s58 tag0=w185 tag1=w475 tag2=w21 tag3=w4 |Metrics age:46.8 length:0.908 ctr:0.0366

shared |User segment=g3 country=c43 id=u110x21584 read0=w53 read1=w2404 read2=w41 read3=w41 read4=w94 read5=w1 read6=w1966 e0:1.3118 e1:1.2774 e2:0.7839 e3:-1.3758 |Visit device=d0 hour=h1 weekday=w1 referrer=r5
|Article id=a110x1476 topic=t11 source=s12 tag0=w85 tag1=w1498 tag2=w355 tag3=w120 |Metrics age:10.5 length:0.156 ctr:0.0744
|Article id=a110x1628 topic=t11 source=s0 tag0=w28 tag1=w419 tag2=w578 tag3=w85 |Metrics age:42.4 length:0.729 ctr:0.0249
0:0:0.525 |Article id=a110x341 topic=t4 source=s8 tag0=w2 tag1=w19 tag2=w124 tag3=w0 |Metrics age:8.1 length:0.915 ctr:0.0971
|Article id=a110x33 topic=t2 source=s16 tag0=w117 tag1=w6 tag2=w310 tag3=w0 |Metrics age:3.8 length:0.957 ctr:0.0825
|Article id=a110x1374 topic=t0 source=s14 tag0=w26 tag1=w6 tag2=w330 tag3=w1 |Metrics age:31 length:0.257 ctr:0.0683
|Article id=a110x1716 topic=t8 source=s19 tag0=w5 tag1=w108 tag2=w384 tag3=w18 |Metrics age:7.6 length:0.745 ctr:0.095
|Article id=a110x74 topic=t6 source=s52 tag0=w36 tag1=w8 tag2=w32 tag3=w87 |Metrics age:12.7 length:0.742 ctr:0.0311
|Article id=a110x229 topic=t3 source=s0 tag0=w50 tag1=w0 tag2=w163 tag3=w4 |Metrics age:29.9 length:0.587 ctr:0.028
|Article id=a110x1725 topic=t1 source=s54 tag0=w9 tag1=w431 tag2=w0 tag3=w30 |Metrics age:22.9 length:1.009 ctr:0.0172
|Article id=a110x818 topic=t11 source=s8 tag0=w71 tag1=w331 tag2=w32 tag3=w12 |Metrics age:32.3 length:0.343 ctr:0.0944
|Article id=a110x1786 topic=t0 source=s2 tag0=w290 tag1=w2794 tag2=w1076 tag3=w69 |Metrics age:41.6 length:0.944 ctr:0.0372
|Article id=a110x388 topic=t11 source=s13 tag0=w1 tag1=w100 tag2=w2585 tag3=w4 |Metrics age:15.5 length:0.899 ctr:0.0015
|Article id=a110x1801 topic=t7 source=s9 tag0=w918 tag1=w368 tag2=w5 tag3=w156 |Metrics age:29 length:0.183 ctr:0.0564
|Article id=a110x1406 topic=t11 source=s50 tag0=w2000 tag1=w7 tag2=w716 tag3=w11 |Metrics age:30.5 length:0.641 ctr:0.005
|Article id=a110x1366 topic=t7 source=s25 tag0=w0 tag1=w2064 tag2=w17 tag3=w7 |Metrics age:33.8 length:0.527 ctr:0.0367
|Article id=a110x1695 topic=t11 source=s3 tag0=w0 tag1=w462 tag2=w2196 tag3=w276 |Metrics age:33.7 length:0.205 ctr:0.0361
|Article id=a110x577 topic=t9 source=s46 tag0=w1038 tag1=w470 tag2=w0 tag3=w3 |Metrics age:18.3 length:1.004 ctr:0.0373
|Article id=a110x1610 topic=t1 source=s7 tag0=w20 tag1=w13 tag2=w410 tag3=w11 |Metrics age:45.5 length:0.444 ctr:0.0362
|Article id=a110x1269 topic=t1 source=s28 tag0=w26 tag1=w24 tag2=w466 tag3=w249 |Metrics age:4.8 length:0.232 ctr:0.0204
|Article id=a110x853 topic=t2 source=s0 tag0=w13 tag1=w36 tag2=w292 tag3=w0 |Metrics age:18.1 length:0.846 ctr:0.0206

shared |User segment=g3 country=c5 id=u110x4988 read0=w128 read1=w81 read2=w99 read3=w339 read4=w0 read5=w5 read6=w377 e0:-0.1776 e1:0.0069 e2:0.5373 e3:0.1458 |Visit device=d0 hour=h19 weekday=w2 referrer=r19
0:0:0.025 |Article id=a110x1743 topic=t6 source=s6 tag0=w71 tag1=w13 tag2=w21 tag3=w14 |Metrics age:35.1 length:0.117 ctr:0.0649
|Article id=a110x647 topic=t4 source=s4 tag0=w1153 tag1=w151 tag2=w677 tag3=w0 |Metrics age:46 length:0.029 ctr:0.0355
|Article id=a110x123 topic=t1 source=s7 tag0=w2448 tag1=w2954 tag2=w3 tag3=w5 |Metrics age:44.3 length:0.121 ctr:0.0285
|Article id=a110x1858 topic=t3 source=s58 tag0=w191 tag1=w77 tag2=w48 tag3=w3 |Metrics age:24.2 length:0.521 ctr:0.0333
|Article id=a110x1816 topic=t4 source=s11 tag0=w35 tag1=w49 tag2=w1069 tag3=w10 |Metrics age:34.4 length:0.221 ctr:0.0517
|Article id=a110x1412 topic=t7 source=s8 tag0=w7 tag1=w157 tag2=w844 tag3=w68 |Metrics age:23.1 length:0.311 ctr:0.0787
|Article id=a110x293 topic=t7 source=s27 tag0=w15 tag1=w1041 tag2=w159 tag3=w12 |Metrics age:30.2 length:0.937 ctr:0.001
|Article id=a110x915 topic=t0 source=s0 tag0=w51 tag1=w294 tag2=w128 tag3=w6 |Metrics age:15.7 length:0.146 ctr:0.0651
|Article id=a110x443 topic=t4 source=s25 tag0=w50 tag1=w57 tag2=w814 tag3=w0 |Metrics age:2.4 length:0.39 ctr:0.0875
|Article id=a110x1016 topic=t0 source=s7 tag0=w2 tag1=w153 tag2=w1006 tag3=w671 |Metrics age:45.2 length:0.294 ctr:0.0427
|Article id=a110x461 topic=t7 source=s0 tag0=w1168 tag1=w1276 tag2=w90 tag3=w28 |Metrics age:24.8 length:0.736 ctr:0.0462
|Article id=a110x1930 topic=t8 source=s0 tag0=w964 tag1=w209 tag2=w1337 tag3=w0 |Metrics age:37 length:0.878 ctr:0.0352
|Article id=a110x1707 topic=t7 source=s18 tag0=w20 tag1=w8 tag2=w306 tag3=w3 |Metrics age:38.6 length:0.115 ctr:0.0697
|Article id=a110x970 topic=t2 source=s12 tag0=w1 tag1=w2658 tag2=w710 tag3=w14 |Metrics age:5.4 length:0.638 ctr:0.0927
|Article id=a110x1822 topic=t10 source=s7 tag0=w80 tag1=w10 tag2=w1539 tag3=w773 |Metrics age:24.3 length:0.104 ctr:0.0838
|Article id=a110x591 topic=t10 source=s1 tag0=w2909 tag1=w6 tag2=w115 tag3=w1388 |Metrics age:41 length:0.913 ctr:0.0255
|Article id=a110x1470 topic=t1 source=s1 tag0=w29 tag1=w3 tag2=w38 tag3=w8 |Metrics age:20.7 length:0.986 ctr:0.0839
|Article id=a110x699 topic=t10 source=s15 tag0=w1004 tag1=w0 tag2=w812 tag3=w0 |Metrics age:26.1 length:0.924 ctr:0.0686
|Article id=a110x1777 topic=t10 source=s0 tag0=w1317 tag1=w1 tag2=w0 tag3=w58 |Metrics age:40.5 length ctr:0.0734
|Article id=a110x783 topic=t1 source=s0 tag0=w1 tag1=w5 tag2=w203 tag3=w0 |Metrics age:38.6 length:0.582 ctr:0.0836

shared |User segment=g2 country=c0 id=u110x1161 read0=w1 read1=w0 read2=w88 read3=w0 read4=w11 read5=w5 read6=w1400 e0:1.248 e1:-1.1699 e2:0.6646 e3:-0.0027 |Visit device=d1 hour=h12 weekday=w5 referrer=r6
|Article id=a110x143 topic=t4 source=s0 tag0=w3 tag1=w0 tag2=w1047 tag3=w343 |Metrics age:42.1 length:0.214 ctr:0.0292
|Article id=a110x601 topic=t4 source=s0 tag0=w215 tag1=w0 tag2=w1 tag3=w0 |Metrics age:26.7 length:0.899 ctr:0.0098
|Article id=a110x1741 topic=t0 source=s0 tag0=w135 tag1=w2540 tag2=w58 tag3=w1554 |Metrics age:14.3 length:0.086 ctr:0.07
|Article id=a110x1610 topic=t1 source=s7 tag0=w20 tag1=w13 tag2=w410 tag3=w11 |Metrics age:45.5 length:0.444 ctr:0.0362
|Article id=a110x1499 topic=t0 source=s26 tag0=w0 tag1=w1696 tag2=w246 tag3=w4 |Metrics age:34.8 length:0.355 ctr:0.0483
|Article id=a110x1481 topic=t4 source=s9 tag0=w1344 tag1=w15 tag2=w571 tag3=w38 |Metrics age:8.7 length:0.584 ctr:0.0457
|Article id=a110x528 topic=t1 source=s2 tag0=w233 tag1=w45 tag2=w1237 tag3=w952 |Metrics age:9.1 length:0.082 ctr:0.0793
|Article id=a110x1358 topic=t5 source=s19 tag0=w2 tag1=w8 tag2=w883 tag3=w136 |Metrics age:3.3 length:0.418 ctr:0.0398
|Article id=a110x1910 topic=t3 source=s25 tag0=w168 tag1=w732 tag2=w2007 tag3=w112 |Metrics age:14.4 length:0.345 ctr:0.0724
|Article id=a110x382 topic=t3 source=s3 tag0=w433 tag1=w1 tag2=w3 tag3=w3 |Metrics age:23.6 length:0.836 ctr:0.0273
0:-1:0.525 |Article id=a110x914 topic=t1 source=s1 tag0=w11 tag1=w1753 tag2=w221 tag3=w454 |Metrics age:1.1 length:0.815 ctr:0.1005
|Article id=a110x1451 topic=t7 source=s0 tag0=w287 tag1=w73 tag2=w66 tag3=w416 |Metrics age:28.3 length:0.223 ctr:0.0228
|Article id=a110x1934 topic=t10 source=s13 tag0=w0 tag1=w357 tag2=w8 tag3=w200 |Metrics age:34.1 length:0.613 ctr:0.0117
|Article id=a110x1003 topic=t11 source=s0 tag0=w7 tag1=w716 tag2=w122 tag3=w20 |Metrics age:36.1 length:0.636 ctr:0.0346
|Article id=a110x1787 topic=t4 source=s4 tag0=w745 tag1=w4 tag2=w2494 tag3=w24 |Metrics age:39.9 length:0.913 ctr:0.0137
|Article id=a110x546 topic=t2 source=s0 tag0=w25 tag1=w11 tag2=w201 tag3=w0 |Metrics age:43.9 length:0.45 ctr:0.0661
|Article id=a110x235 topic=t10 source=s4 tag0=w26 tag1=w2 tag2=w35 tag3=w1 |Metrics age:13.5 length:0.335 ctr:0.0329
|Article id=a110x94 topic=t5 source=s1 tag0=w998 tag1=w2598 tag2=w7 tag3=w311 |Metrics age:46.2 length:0.482 ctr:0.0772
|Article id=a110x752 topic=t9 source=s5 tag0=w93 tag1=w821 tag2=w887 tag3=w27 |Metrics age:47.1 length:0.101 ctr:0.0089
|Article id=a110x440 topic=t6 source=s40 tag0=w1432 tag1=w64 tag2=w452 tag3=w753 |Metrics age:33.1 length:0.587 ctr:0.0438

shared |User segment=g6 country=c1 id=u110x18890 read0=w182 read1=w0 read2=w739 read3=w549 read4=w1 read5=w1635 read6=w2191 e0:-0.7669 e1:1.0387 e2:0.2497 e3:1.514 |Visit device=d2 hour=h12 weekday=w0 referrer=r5
|Article id=a110x160 topic=t5 source=s0 tag0=w257 tag1=w24 tag2=w0 tag3=w3 |Metrics age:15.4 length:0.915 ctr:0.0247
|Article id=a110x626 topic=t9 source=s15 tag0=w328 tag1=w136 tag2=w1 tag3=w157 |Metrics age:16.2 length:0.534 ctr:0.0142
|Article id=a110x1900 topic=t11 source=s0 tag0=w138 tag1=w5 tag2=w10 tag3=w9 |Metrics age:23.4 length:0.327 ctr:0.0463
|Article id=a110x1051 topic=t3 source=s18 tag0=w0 tag1=w49 tag2=w1 tag3=w48 |Metrics age:30.3 length:0.375 ctr:0.0659
|Article id=a110x1479 topic=t8 source=s20 tag0=w133 tag1=w1 tag2=w8 tag3=w2057 |Metrics age:34.6 length:0.34 ctr:0.0405
|Article id=a110x178 topic=t8 source=s34 tag0=w37 tag1=w1600 tag2=w15 tag3=w32 |Metrics age:32.5 length:0.432 ctr:0.0214
|Article id=a110x463 topic=t1 source=s1 tag0=w72 tag1=w197 tag2=w7 tag3=w0 |Metrics age:7.8 length:0.909 ctr:0.0226
|Article id=a110x1796 topic=t11 source=s30 tag0=w45 tag1=w155 tag2=w54 tag3=w1670 |Metrics age:13.4 length:0.766 ctr:0.0559
|Article id=a110x1968 topic=t3 source=s0 tag0=w2034 tag1=w486 tag2=w242 tag3=w27 |Metrics age:27.9 length:0.969 ctr:0.047
|Article id=a110x1149 topic=t4 source=s0 tag0=w1991 tag1=w981 tag2=w8 tag3=w3 |Metrics age:6.5 length:0.618 ctr:0.0493
|Article id=a110x1772 topic=t6 source=s2 tag0=w0 tag1=w31 tag2=w3 tag3=w67 |Metrics age length:0.302 ctr:0.0619
|Article id=a110x1211 topic=t0 source=s49 tag0=w683 tag1=w49 tag2=w57 tag3=w314 |Metrics age:11.5 length:0.262 ctr:0.0685
|Article id=a110x1310 topic=t10 source=s13 tag0=w99 tag1=w31 tag2=w213 tag3=w797 |Metrics age:12 length:0.101 ctr:0.0566
|Article id=a110x880 topic=t7 source=s6 tag0=w1 tag1=w1159 tag2=w1075 tag3=w862 |Metrics age:26.3 length:0.981 ctr:0.0078
|Article id=a110x1530 topic=t8 source=s7 tag0=w6 tag1=w144 tag2=w1 tag3=w11 |Metrics age:5.7 length:0.453 ctr:0.0463
|Article id=a110x753 topic=t9 source=s12 tag0=w435 tag1=w4 tag2=w1348 tag3=w11 |Metrics age:4.5 length:0.789 ctr:0.0211
|Article id=a110x1762 topic=t1 source=s34 tag0=w379 tag1=w0 tag2=w209 tag3=w97 |Metrics age:31.9 length:0.981 ctr:0.083
0:0:0.525 |Article id=a110x287 topic=t10 source=s4 tag0=w310 tag1=w0 tag2=w30 tag3=w444 |Metrics age:7.9 length:0.124 ctr:0.0833
|Article id=a110x1250 topic=t6 source=s0 tag0=w0 tag1=w73 tag2=w551 tag3=w20 |Metrics age:47.8 length:0.805 ctr:0.0015
|Article id=a110x1604 topic=t3 source=s24 tag0=w235 tag1=w63 tag2=w2 tag3=w15 |Metrics age:3.9 length:0.178 ctr:0.0433

shared |User segment=g6 country=c98 id=u110x14144 read0=w1203 read1=w165 read2=w1 read3=w78 read4=w1 read5=w46 read6=w2195 e0:-2.5345 e1:-0.1131 e2:-0.0328 e3:1.2052 |Visit device=d1 hour=h16 weekday=w5 referrer=r18
|Article id=a110x1372 topic=t5 source=s14 tag0=w7 tag1=w1026 tag2=w0 tag3=w716 |Metrics age:18.4 length:0.68 ctr:0.0097
|Article id=a110x363 topic=t2 source=s7 tag0=w23 tag1=w4 tag2=w20 tag3=w6 |Metrics age:25.4 length:0.429 ctr:0.0173
|Article id=a110x1530 topic=t8 source=s7 tag0=w6 tag1=w144 tag2=w1 tag3=w11 |Metrics age:5.7 length:0.453 ctr:0.0463
|Article id=a110x1457 topic=t4 source=s41 tag0=w1322 tag1=w216 tag2=w0 tag3=w41 |Metrics age:47 length:0.939 ctr:0.042
|Article id=a110x1865 topic=t3 source=s1 tag0=w26 tag1=w129 tag2=w157 tag3=w46 |Metrics age:36.4 length:0.73 ctr:0.0568
|Article id=a110x1479 topic=t8 source=s20 tag0=w133 tag1=w1 tag2=w8 tag3=w2057 |Metrics age:34.6 length:0.34 ctr:0.0405
|Article id=a110x591 topic=t10 source=s1 tag0=w2909 tag1=w6 tag2=w115 tag3=w1388 |Metrics age:41 length:0.913 ctr:0.0255
|Article id=a110x650 topic=t8 source=s5 tag0=w46 tag1=w35 tag2=w37 tag3=w0 |Metrics age:45.3 length:0.061 ctr:0.0188
|Article id=a110x722 topic=t10 source=s10 tag0=w232 tag1=w2 tag2=w190 tag3=w3 |Metrics age:27.7 length:0.889 ctr:0.0128
|Article id=a110x1963 topic=t4 source=s36 tag0=w191 tag1=w222 tag2=w46 tag3=w9 |Metrics age:11.2 length:0.738 ctr:0.0527
|Article id=a110x877 topic=t4 source=s0 tag0=w0 tag1=w5 tag2=w13 tag3=w1 |Metrics age:42 length:0.451 ctr:0.1004
|Article id=a110x533 topic=t10 source=s5 tag0=w0 tag1=w4 tag2=w2198 tag3=w4 |Metrics age:27.9 length:0.876 ctr:0.0636
|Article id=a110x405 topic=t1 source=s6 tag0=w0 tag1=w21 tag2=w0 tag3=w6 |Metrics age:11.6 length:0.069 ctr:0.0116
|Article id=a110x1735 topic=t4 source=s34 tag0=w49 tag1=w1762 tag2=w0 tag3=w0 |Metrics age:35.4 length:0.57 ctr:0.099
|Article id=a110x406 topic=t7 source=s29 tag0=w11 tag1=w2917 tag2=w20 tag3=w19 |Metrics age:15.5 length:0.936 ctr:0.0212
|Article id=a110x1692 topic=t2 source=s55 tag0=w34 tag1=w1 tag2=w378 tag3=w3 |Metrics age:18.4 length:0.618 ctr:0.0742
|Article id=a110x572 topic=t5 source=s19 tag0=w6 tag1=w10 tag2=w20 tag3=w385 |Metrics age:30.4 length:0.547 ctr:0.0786
0:0:0.025 |Article id=a110x1387 topic=t5 source=s2 tag0=w9 tag1=w149 tag2=w2810 tag3=w96 |Metrics age:5.7 length:0.785 ctr:0.0229
|Article id=a110x22 topic=t11 source=s25 tag0=w466 tag1=w32 tag2=w2505 tag3=w1247 |Metrics age:44.5 length:0.523 ctr:0.0498
|Article id=a110x1760 topic=t8 source=s1 tag0=w48 tag1=w11 tag2=w81 tag3=w1147 |Metrics age:18.3 length:0.307 ctr:0.019

shared |User segment=g5 country=c11 id=u110x0 read0=w711 read1=w91 read2=w897 read3=w175 read4=w541 read5=w23 read6=w223 e0:0.5493 e1:1.3561 e2:-0.4165 e3:-0.1767 |Visit device=d0 hour=h17 weekday=w4 referrer=r2
|Article id=a110x1869 topic=t5 source=s7 tag0=w8 tag1=w133 tag2=w581 tag3=w2 |Metrics age:7.7 length:0.352 ctr:0.0426
|Article id=a110x146 topic=t4 source=s0 tag0=w6 tag1=w13 tag2=w0 tag3=w35 |Metrics age:44.2 length:0.051 ctr:0.068
|Article id=a110x1441 topic=t7 source=s9 tag0=w52 tag1=w2 tag2=w2 tag3=w1708 |Metrics age:1.6 length:0.479 ctr:0.0227
|Article id=a110x1651 topic=t8 source=s4 tag0=w9 tag1=w791 tag2=w87 tag3=w20 |Metrics age:26.4 length:0.905 ctr:0.0193
|Article id=a110x1773 topic=t7 source=s3 tag0=w1543 tag1=w19 tag2=w1133 tag3=w2 |Metrics age:29.2 length:0.564 ctr:0.0834
|Article id=a110x1317 topic=t8 source=s3 tag0=w266 tag1=w100 tag2=w1 tag3=w2706 |Metrics age:28.9 length:0.482 ctr:0.0895
|Article id=a110x1972 topic=t2 source=s57 tag0=w130 tag1=w2 tag2=w361 tag3=w1 |Metrics age:24.9 length:0.436 ctr:0.0605
|Article id=a110x1112 topic=t5 source=s0 tag0=w341 tag1=w82 tag2=w256 tag3=w1152 |Metrics age:12 length:0.652 ctr:0.0639
|Article id=a110x564 topic=t0 source=s27 tag0=w2 tag1=w14 tag2=w10 tag3=w747 |Metrics age:28.9 length:0.092 ctr:0.0523
|Article id=a110x90 topic=t9 source=s40 tag0=w84 tag1=w106 tag2=w140 tag3=w50 |Metrics age:20.7 length:0.346 ctr:0.0283
|Article id=a110x671 topic=t3 source=s1 tag0=w0 tag1=w1 tag2=w87 tag3=w146 |Metrics age:12.2 length:0.788 ctr:0.0831
|Article id=a110x330 topic=t1 source=s1 tag0=w2752 tag1=w39 tag2=w299 tag3=w3 |Metrics age:23.2 length:0.804 ctr:0.0598
0:0:0.525 |Article id=a110x1809 topic=t3 source=s26 tag0=w3 tag1=w64 tag2=w0 tag3=w939 |Metrics age:28.1 length:0.109 ctr:0.0982
|Article id=a110x1764 topic=t2 source=s32 tag0=w29 tag1=w5 tag2=w1 tag3=w118 |Metrics age:41.9 length:0.713 ctr:0.0703
|Article id=a110x1120 topic=t7 source=s0 tag0=w1 tag1=w0 tag2=w875 tag3=w7 |Metrics age:2 length:0.632 ctr:0.0601
|Article id=a110x19 topic=t7 source=s3 tag0=w98 tag1=w2534 tag2=w101 tag3=w1257 |Metrics age:0.2 length:0.814 ctr:0.0678
|Article id=a110x1372 topic=t5 source=s14 tag0=w7 tag1=w1026 tag2=w0 tag3=w716 |Metrics age:18.4 length:0.68 ctr:0.0097
|Article id=a110x466 topic=t8 source=s21 tag0=w2171 tag1=w1886 tag2=w657 tag3=w6 |Metrics age:21.3 length:0.434 ctr:0.0134
|Article id=a110x383 topic=t8 source=s20 tag0=w465 tag1=w0 tag2=w8 tag3=w455 |Metrics age:9.2 length:0.095 ctr:0.0961
|Article id=a110x1014 topic=t6 source=s36 tag0=w726 tag1=w1 tag2=w6 tag3=w4 |Metrics age:27.6 length:0.705 ctr:0.0133

shared |User segment=g1 country=c9 id=u110x31871 read0=w27 read1=w34 read2=w10 read3=w0 read4=w162 read5=w2 read6=w2 e0:0.8918 e1:-2.1604 e2:0.1314 e3:-1.0507 |Visit device=d0 hour=h13 weekday=w2 referrer=r1
|Article id=a110x1448 topic=t4 source=s0 tag0=w1 tag1=w5 tag2=w329 tag3=w19 |Metrics age:6.2 length:0.317 ctr:0.0253
|Article id=a110x644 topic=t1 source=s5 tag0=w2548 tag1=w1 tag2=w589 tag3=w941 |Metrics age:46.4 length:0.6 ctr:0.0206
0:0:0.525 |Article id=a110x552 topic=t4 source=s0 tag0=w0 tag1=w60 tag2=w2 tag3=w1857 |Metrics age:36.1 length:0.872 ctr:0.0978
|Article id=a110x1795 topic=t7 source=s40 tag0=w767 tag1=w2 tag2=w97 tag3=w78 |Metrics age:7.5 length:0.284 ctr:0.0183
|Article id=a110x1540 topic=t5 source=s19 tag0=w514 tag1=w1187 tag2=w61 tag3=w0 |Metrics age:43.3 length:0.275 ctr:0.0442
|Article id=a110x72 topic=t3 source=s0 tag0=w5 tag1=w6 tag2=w420 tag3=w1606 |Metrics age:19.9 length:0.326 ctr:0.0183
|Article id=a110x1079 topic=t3 source=s4 tag0=w85 tag1=w0 tag2=w56 tag3=w20 |Metrics age:45.7 length:0.026 ctr:0.0331
|Article id=a110x1785 topic=t4 source=s37 tag0=w5 tag1=w0 tag2=w17 tag3=w4 |Metrics age:25 length:0.28 ctr:0.0412
|Article id=a110x105 topic=t2 source=s3 tag0=w132 tag1=w54 tag2=w129 tag3=w1078 |Metrics age:10.4 length:0.301 ctr:0.0605
|Article id=a110x1836 topic=t0 source=s1 tag0=w643 tag1=w204 tag2=w0 tag3=w499 |Metrics age:43 length:0.588 ctr:0.0819
|Article id=a110x1543 topic=t6 source=s0 tag0=w90 tag1=w1136 tag2=w483 tag3=w103 |Metrics age:31.4 length:0.828 ctr:0.0065
|Article id=a110x1358 topic=t5 source=s19 tag0=w2 tag1=w8 tag2=w883 tag3=w136 |Metrics age:3.3 length:0.418 ctr:0.0398
|Article id=a110x968 topic=t4 source=s18 tag0=w17 tag1=w5 tag2=w23 tag3=w1152 |Metrics age:10.7 length:0.928 ctr:0.0015
|Article id=a110x767 topic=t5 source=s3 tag0=w269 tag1=w23 tag2=w0 tag3=w96 |Metrics age:28.5 length:0.322 ctr:0.0223
|Article id=a110x1696 topic=t3 source=s0 tag0=w23 tag1=w0 tag2=w8 tag3=w0 |Metrics age:11.5 length:0.2 ctr:0.0413
|Article id=a110x789 topic=t6 source=s1 tag0=w1 tag1=w1 tag2=w735 tag3=w19 |Metrics age:29.2 length:0.106 ctr:0.0165
|Article id=a110x902 topic=t7 source=s4 tag0=w2036 tag1=w460 tag2=w7 tag3=w2 |Metrics age:0.9 length:0.076 ctr:0.069
|Article id=a110x39 topic=t10 source=s2 tag0=w2 tag1=w1 tag2=w292 tag3=w0 |Metrics age:23.3 length:0.912 ctr:0.0935
|Article id=a110x340 topic=t0 source=s15 tag0=w0 tag1=w11 tag2=w920 tag3=w0 |Metrics age:31.2 length:0.511 ctr:0.038
|Article id=a110x576 topic=t2 source=s2 tag0=w1394 tag1=w6 tag2=w38 tag3=w448 |Metrics age:38.5 length:0.921 ctr:0.0604

shared |User segment=g6 country=c65 id=u110x9 read0=w10 read1=w462 read2=w2260 read3=w1 read4=w0 read5=w148 read6=w1 e0:0.011 e1:-2.2213 e2:1.0486 e3:2.8516 |Visit device=d0 hour=h2 weekday=w6 referrer=r17
|Article id=a110x855 topic=t7 source=s1 tag0=w1 tag1=w1283 tag2=w51 tag3=w42 |Metrics age:28.3 length:0.464 ctr:0.0077
|Article id=a110x67 topic=t5 source=s5 tag0=w54 tag1=w4 tag2=w0 tag3=w7 |Metrics age:13.6 length:0.328 ctr:0.0417
0:0:0.525 |Article id=a110x1415 topic=t3 source=s1 tag0=w19 tag1=w3 tag2=w15 tag3=w1140 |Metrics age:25.9 length:0.743 ctr:0.0917
|Article id=a110x888 topic=t6 source=s1 tag0=w614 tag1=w1227 tag2=w298 tag3=w69 |Metrics age:30.1 length:0.661 ctr:0.0219
|Article id=a110x1449 topic=t4 source=s4 tag0=w0 tag1=w1264 tag2=w51 tag3=w300 |Metrics age:45.5 length:0.159 ctr:0.0374
|Article id=a110x1114 topic=t8 source=s1 tag0=w5 tag1=w0 tag2=w19 tag3=w60 |Metrics age:23.5 length:0.638 ctr:0.0724
|Article id=a110x490 topic=t4 source=s5 tag0=w88 tag1=w201 tag2=w0 tag3=w103 |Metrics age:26.9 length:0.234 ctr:0.0143
|Article id=a110x1108 topic=t10 source=s2 tag0=w2 tag1=w2 tag2=w22 tag3=w168 |Metrics age:26.4 length:0.397 ctr:0.0121
|Article id=a110x1779 topic=t7 source=s9 tag0=w0 tag1=w1 tag2=w293 tag3=w0 |Metrics age:44.4 length:0.742 ctr:0.0412
|Article id=a110x587 topic=t10 source=s54 tag0=w0 tag1=w20 tag2=w547 tag3=w226 |Metrics age:38.7 length:0.47 ctr:0.0588
|Article id=a110x275 topic=t9 source=s42 tag0=w1050 tag1=w0 tag2=w1238 tag3=w20 |Metrics age:18.2 length:0.769 ctr:0.0252
|Article id=a110x1583 topic=t11 source=s1 tag0=w2379 tag1=w15 tag2=w104 tag3=w2 |Metrics age:13.3 length:0.94 ctr:0.085
|Article id=a110x1866 topic=t11 source=s8 tag0=w23 tag1=w5 tag2=w156 tag3=w1434 |Metrics age:17 length:0.054 ctr:0.0641
|Article id=a110x1302 topic=t1 source=s0 tag0=w1322 tag1=w498 tag2=w15 tag3=w1 |Metrics age:40.1 length:0.888 ctr:0.0047
|Article id=a110x694 topic=t11 source=s0 tag0=w95 tag1=w509 tag2=w8 tag3=w0 |Metrics age:44.4 length:0.85 ctr:0.0227
|Article id=a110x1137 topic=t2 source=s1 tag0=w1 tag1=w389 tag2=w7 tag3=w1495 |Metrics age:21.2 length:0.503 ctr:0.085
|Article id=a110x1873 topic=t3 source=s0 tag0=w9 tag1=w741 tag2=w3 tag3=w87 |Metrics age:2.7 length:0.046 ctr:0.0176
|Article id=a110x1024 topic=t0 source=s9 tag0=w2 tag1=w303 tag2=w4 tag3=w110 |Metrics age:25.1 length:0.139 ctr:0.0057
|Article id=a110x196 topic=t4 source=s53 tag0=w1 tag1=w71 tag2=w1532 tag3=w844 |Metrics age:34.3 length:0.638 ctr:0.022
|Article id=a110x200 topic=t6 source=s35 tag0=w78 tag1=w1960 tag2=w449 tag3=w167 |Metrics age:5.4 length:0.948 ctr:0.0469

shared |User segment=g3 country=c45 id=u110x23308 read0=w992 read1=w0 read2=w92 read3=w2007 read4=w112 read5=w8 read6=w21 e0:0.252 e1:-0.0779 e2:0.6738 e3:1.0372 |Visit device=d1 hour=h17 weekday=w2 referrer=r17
|Article id=a110x25 topic=t7 source=s25 tag0=w19 tag1=w13 tag2=w0 tag3=w0 |Metrics age:7.9 length:0.779 ctr:0.0409
|Article id=a110x1961 topic=t0 source=s13 tag0=w53 tag1=w45 tag2=w0 tag3=w14 |Metrics age:28.3 length:0.817 ctr:0.0336
|Article id=a110x275 topic=t9 source=s42 tag0=w1050 tag1=w0 tag2=w1238 tag3=w20 |Metrics age:18.2 length:0.769 ctr:0.0252
|Article id=a110x1336 topic=t6 source=s7 tag0=w0 tag1=w17 tag2=w18 tag3=w1254 |Metrics age:23.1 length:0.024 ctr:0.0217
|Article id=a110x1037 topic=t8 source=s3 tag0=w363 tag1=w1147 tag2=w41 tag3=w179 |Metrics age:2.1 length:0.123 ctr:0.0894
|Article id=a110x773 topic=t11 source=s47 tag0=w461 tag1=w3 tag2=w343 tag3=w1 |Metrics age:20.7 length:0.496 ctr:0.0257
|Article id=a110x1194 topic=t7 source=s3 tag0=w1605 tag1=w0 tag2=w800 tag3=w0 |Metrics age:5.7 length:0.047 ctr:0.0959
0:-1:0.025 |Article id=a110x1518 topic=t0 source=s26 tag0=w123 tag1=w41 tag2=w3 tag3=w1245 |Metrics age:31.8 length:0.661 ctr:0.032
|Article id=a110x683 topic=t9 source=s14 tag0=w1307 tag1=w12 tag2=w2 tag3=w2 |Metrics age:39.6 length:0.162 ctr:0.0261
|Article id=a110x1300 topic=t3 source=s17 tag0=w149 tag1=w146 tag2=w2 tag3=w455 |Metrics age:30 length:0.869 ctr:0.0531
|Article id=a110x1335 topic=t2 source=s27 tag0=w60 tag1=w477 tag2=w33 tag3=w110 |Metrics age:28.5 length:0.423 ctr:0.0618
|Article id=a110x1492 topic=t10 source=s6 tag0=w647 tag1=w11 tag2=w154 tag3=w29 |Metrics age:6.2 length:0.54 ctr:0.0467
|Article id=a110x1893 topic=t5 source=s3 tag0=w358 tag1=w80 tag2=w0 tag3=w11 |Metrics age:7.8 length:0.226 ctr:0.0355
|Article id=a110x481 topic=t0 source=s9 tag0=w247 tag1=w14 tag2=w2 tag3=w0 |Metrics age:20.3 length:0.952 ctr:0.0629
|Article id=a110x795 topic=t1 source=s50 tag0=w585 tag1=w89 tag2=w35 tag3=w348 |Metrics age:8.1 length:0.797 ctr:0.0449
|Article id=a110x755 topic=t0 source=s15 tag0=w303 tag1=w152 tag2=w0 tag3=w5 |Metrics age:43.2 length:0.174 ctr:0.0587
|Article id=a110x659 topic=t2 source=s1 tag0=w66 tag1=w0 tag2=w265 tag3=w1506 |Metrics age:7.1 length:0.397 ctr:0.0535
|Article id=a110x547 topic=t0 source=s0 tag0=w214 tag1=w252 tag2=w1 tag3=w7 |Metrics age:11.6 length:0.186 ctr:0.0984
|Article id=a110x945 topic=t3 source=s2 tag0=w0 tag1=w3 tag2=w9 tag3=w0 |Metrics age:25 length:0.054 ctr:0.0136
|Article id=a110x698 topic=t10 source=s10 tag0=w31 tag1=w744 tag2=w2821 tag3=w563 |Metrics age:38.8 length:0.409 ctr:0.005

shared |User segment=g4 country=c0 id=u110x43521 read0=w84 read1=w273 read2=w0 read3=w25 read4=w13 read5=w36 read6=w0 e0:-1.1466 e1:0.9716 e2:-0.2316 e3:1.457 |Visit device=d0 hour=h19 weekday=w6 referrer=r17
|Article id=a110x1425 topic=t2 source=s0 tag0=w11 tag1=w0 tag2=w367 tag3=w25 |Metrics age:3.6 length:0.957 ctr:0.0035
|Article id=a110x505 topic=t4 source=s1 tag0=w583 tag1=w7 tag2=w412 tag3=w1823 |Metrics age:8.3 length:0.997 ctr:0.085
|Article id=a110x318 topic=t10 source=s37 tag0=w1649 tag1=w102 tag2=w2620 tag3=w76 |Metrics age:47.3 length:0.581 ctr:0.0377
|Article id=a110x1375 topic=t10 source=s58 tag0=w78 tag1=w2599 tag2=w0 tag3=w397 |Metrics age:45.4 length:0.66 ctr:0.0595
|Article id=a110x1589 topic=t1 source=s9 tag0=w37 tag1=w2 tag2=w357 tag3=w2137 |Metrics age:47.8 length:0.734 ctr:0.0315
|Article id=a110x1134 topic=t1 source=s0 tag0=w1118 tag1=w39 tag2=w431 tag3=w158 |Metrics age:13.5 length:0.365 ctr:0.0382
|Article id=a110x1507 topic=t11 source=s0 tag0=w232 tag1=w1429 tag2=w0 tag3=w1 |Metrics age:22.6 length:0.767 ctr:0.0087
|Article id=a110x743 topic=t11 source=s2 tag0=w329 tag1=w41 tag2=w171 tag3=w2348 |Metrics age:8.7 length:0.77 ctr:0.0631
|Article id=a110x399 topic=t7 source=s15 tag0=w546 tag1=w1492 tag2=w178 tag3=w54 |Metrics age:44.8 length:0.38 ctr:0.0996
|Article id=a110x477 topic=t8 source=s26 tag0=w4 tag1=w3 tag2=w7 tag3=w251 |Metrics age:5.5 length:0.859 ctr:0.0408
|Article id=a110x4 topic=t3 source=s0 tag0=w137 tag1=w190 tag2=w2392 tag3=w951 |Metrics age:18.4 length:0.873 ctr:0.071
|Article id=a110x63 topic=t11 source=s3 tag0=w0 tag1=w511 tag2=w15 tag3=w9 |Metrics age:41.4 length:0.297 ctr:0.0303
|Article id=a110x1515 topic=t9 source=s1 tag0=w1556 tag1=w0 tag2=w7 tag3=w596 |Metrics age:31.7 length:0.501 ctr:0.0844
|Article id=a110x682 topic=t10 source=s2 tag0=w524 tag1=w2145 tag2=w68 tag3=w12 |Metrics age:0.9 length:0.78 ctr:0.0413
0:0:0.525 |Article id=a110x1995 topic=t11 source=s1 tag0=w2 tag1=w736 tag2=w21 tag3=w7 |Metrics age:27.3 length:0.201 ctr:0.0998
|Article id=a110x1072 topic=t10 source=s0 tag0=w42 tag1=w4 tag2=w1016 tag3=w155 |Metrics age:7.6 length:0.385 ctr:0.0796
|Article id=a110x1336 topic=t6 source=s7 tag0=w0 tag1=w17 tag2=w18 tag3=w1254 |Metrics age:23.1 length:0.024 ctr:0.0217
|Article id=a110x1149 topic=t4 source=s0 tag0=w1991 tag1=w981 tag2=w8 tag3=w3 |Metrics age:6.5 length:0.618 ctr:0.0493
|Article id=a110x1157 topic=t2 source=s1 tag0=w189 tag1=w11 tag2=w19 tag3=w419 |Metrics age:12 length:0.742 ctr:0.0257
|Article id=a110x655 topic=t3 source=s4 tag0=w29 tag1=w3 tag2=w119 tag3=w0 |Metrics age:41.9 length:0.53 ctr:0.0846

