"""The baseline of each lesson of version 0.1.0, whose copies carry none. See baseline.py."""

CELL_HASHES = {
    "00": """
    cell-00:e9c5f7ba24 cell-01:c556c1ed26 cell-02:c0c74542f7 cell-03:2d883b822d cell-04:1bd84b7e13
    cell-05:1510446cf9 cell-06:496340c625 cell-07:40fd3f5d5a cell-07:352a164adf cell-08:a4b00bd471
    cell-09:8c3dcd7808 cell-10:1820676f18 cell-11:ddaa39ff7f
    """,
    "01": """
    cell-00:8250efd653 cell-01:00b225e087 cell-02:fea79a0c2c cell-03:ea3051ba90 cell-04:fa4fe9f81e
    cell-05:7c3d7ebc7b cell-06:e4c4d767b4 cell-07:1d62cf22f5 cell-08:9b15b8e065 cell-09:8151f67023
    cell-10:19ea851d80 cell-11:0c5b90831b cell-11:1e15118449 cell-12:e810c052db cell-13:24b258d6c4
    cell-14:93bd194d5c cell-15:3b67d0006f cell-16:1420a7f9c8 cell-16:cc5f413e82 cell-17:0867d6d481
    cell-18:a87dc1a5ea cell-19:9bce870169 cell-20:f551053414 cell-21:8344d8243e cell-22:d951e7a642
    cell-23:7f66b94a79 cell-24:588c70c6c2 cell-25:5567f81788 cell-26:c9ac3f052b cell-27:0f0c40843f
    cell-27:fcc415cc25 cell-28:fc0b390b81 cell-29:f25f552afc cell-30:620d8d8aa5 cell-31:52206af2d2
    cell-32:f3f6b6f3d6 cell-32:3d2bef9248 cell-33:84d2c49efe cell-34:63739b64e4 cell-35:f8afee623b
    cell-36:7848e377a6
    """,
    "02": """
    cell-00:29b25f89ef cell-01:3738072d6c cell-02:fa7a4deeb2 cell-03:014c71d4b0 cell-04:4c893a4283
    cell-05:5d10f72e04 cell-06:299c466d6b cell-07:d3901e488d cell-08:58cf923835 cell-09:0208b86449
    cell-10:6f5cb16c66 cell-11:03e154cd27 cell-12:c91726279b cell-13:7b9021a1a4 cell-14:dbf3a2feb4
    cell-14:3d5804181c cell-15:7d38581138 cell-16:66303c3ea4 cell-17:3f64b73ce3 cell-18:e198818162
    cell-19:d89ec14619 cell-20:d84ed76e0b cell-21:e85d7fc035 cell-22:327590a5fd cell-23:4fe5cabe05
    cell-24:2b09034387 cell-25:8be2aeb2b9 cell-26:51b5d89a0c cell-27:a9cf99e5c4 cell-27:c1cb02d7a2
    cell-28:40d2e6cad3 cell-29:60ad530dec cell-30:d5bc2c9f1d cell-31:9baeaf8c37 cell-32:9d1e030e96
    cell-32:4e9faee930 cell-33:5bafbfeac1 cell-34:bb89ba4897 cell-35:352b8d2147 cell-36:ab6d7ed36b
    cell-37:bac8688c7c cell-38:97c9df804b cell-39:8dce87c079 cell-39:84ec864229 cell-40:9bd0268adc
    cell-41:365bfbb8db cell-42:6d5e07492a cell-43:58bf7c0686
    """,
    "03": """
    cell-00:352a5c4c80 cell-01:d1771229b5 cell-02:06a4988b79 cell-03:cc093e3058 cell-04:580c5d27c2
    cell-05:8dece422ae cell-06:8e3245511e cell-07:cda77c6b67 cell-08:630556c3f2 cell-09:17f07c7dfe
    cell-10:124b278a8b cell-11:481f9a5773 cell-12:38647571c6 cell-12:3bb5d0724b cell-13:f70fedfa21
    cell-14:433190b05b cell-15:514bde39b3 cell-16:f70aa375bf cell-17:a7b9a7db2c cell-18:02093fbf55
    cell-19:59b74d2605 cell-20:20ac12d6e7 cell-21:c5566482c3 cell-21:8790bb6800 cell-22:e876040714
    cell-23:37173e475c cell-24:2f02d04b7a cell-25:07ffe4e867 cell-26:3ea78d61f8 cell-27:31eb4ebc7c
    cell-28:23cecf1f3a cell-28:5436c0c053 cell-29:0dc70afac2 cell-30:86870388f9 cell-31:c0c1e05393
    cell-32:eefd0c669b cell-33:279daa33af cell-33:58dc5cdcc7 cell-34:7ce711d822 cell-35:1b07b94e8d
    cell-36:0a060a399a cell-37:c4841c8e6f
    """,
    "04": """
    cell-00:6732147fbd cell-01:ccb9d47a3a cell-02:d36113662c cell-03:01cb53a6b9 cell-04:2d014e7c07
    cell-05:c2bf48794a cell-06:f6fcc324d4 cell-07:deb89b5403 cell-08:f128f79715 cell-09:a859501db4
    cell-10:03805935c0 cell-11:f1059e7058 cell-12:ee8041a181 cell-13:c5a932a863 cell-14:8c2d46cc9e
    cell-15:bef27ed068 cell-15:dd2a9a65a9 cell-16:9e3cbddd6d cell-17:149dba54b0 cell-18:f930d07d53
    cell-19:5a70eb993b cell-20:4983e0fc3b cell-20:a3908cbf44 cell-21:f87dcffd44 cell-22:36e6cde627
    cell-23:5f451dbfbd cell-24:f765c2361f cell-25:b59f7278ec cell-26:ee2821cdca cell-27:9be5042be6
    cell-28:7d00215eba cell-29:7282257119 cell-30:08a660286b cell-31:9e362f644f cell-31:5d62e45a1b
    cell-32:78df66e099 cell-33:d0a0ccf4ac cell-34:f82fd2ed70 cell-35:f0ad67cde3 cell-36:716097d723
    cell-37:99d48b1e1b cell-38:bd47aa2461 cell-39:f317a762a9 cell-40:14c3fd3c43 cell-41:99c32cc627
    cell-42:237a7839aa cell-43:eaf68a11cb cell-44:3ed19a8a99 cell-45:0fe3c3b007 cell-46:f643c2f396
    cell-46:9016832d2f cell-47:ddb09e15cf cell-48:b95169a448 cell-49:656d13b67f cell-50:df6501888a
    """,
    "05": """
    cell-00:d1c4b37217 cell-01:f6b3a9ae0b cell-02:9048d6e658 cell-03:b44842271f cell-04:1f0c8d072a
    cell-05:1b1abf6ced cell-05:8233eae968 cell-06:5fbefb2e70 cell-07:b89877c2ef cell-08:22e196fd79
    cell-09:75817f02ce cell-10:8b2a245257 cell-11:d266cdd5c5 cell-12:dff4a7fbb5 cell-13:749fc96bd8
    cell-14:2a9121c60a cell-15:93922177d9 cell-16:a21291ab62 cell-17:a28d367608 cell-18:3640b03f9d
    cell-19:d7173d6bfa cell-19:e5ba8810bc cell-20:86f0da437d cell-21:3580422ee5 cell-22:5ac2aa4881
    cell-23:fa41d80206 cell-24:7b10eab6ad cell-25:8721c8d576 cell-26:ce3b872507 cell-27:7f6d6ca74b
    cell-28:7d0363af5a cell-28:20e537e09b cell-29:7c6863b8c6 cell-30:944856ed2b cell-31:ac742d8e34
    cell-32:df899a304b cell-33:f782974218 cell-34:e2eff3b21f cell-35:b42c4ac24b cell-36:e93fcb665a
    cell-37:82cf0769a6 cell-38:d7475c1831 cell-39:d596f13550 cell-39:253d06d26a cell-40:860891455e
    cell-41:ffbe1c364f cell-42:ba93075a01
    """,
    "06": """
    cell-00:50157c4d22 cell-01:2288b1adb1 cell-02:4256d590e6 cell-03:cc10955154 cell-04:93129a7456
    cell-05:d326215733 cell-05:b72c01b2c1 cell-06:4826dc73ad cell-07:bc67150e82 cell-08:b4f63d7003
    cell-09:c55419fe15 cell-10:2afdd0a146 cell-11:4f70c2e79f cell-12:d57895e459 cell-13:7559fe0789
    cell-13:b6466b461d cell-14:88218781ab cell-15:d506299824 cell-16:848175fbcc cell-17:5d5f95a60f
    cell-18:ce45336476 cell-19:e1cc83f7d4 cell-20:f1717d3fa8 cell-21:0aff497533 cell-22:3697079696
    cell-23:94539ac38a cell-24:f0634bf97c cell-25:65ceaf1748 cell-25:faa8383ee2 cell-26:383260c421
    cell-27:97f5d2230a cell-28:37b921a89f cell-29:186111b07c cell-29:723a0a401f cell-30:08224108c4
    cell-31:76a7bfec01 cell-32:3bd1b0b83d cell-33:581fdb3e9b cell-34:d461930d63 cell-35:879b07f54c
    cell-36:386a0b5057 cell-37:852e2076c2
    """,
    "07": """
    cell-00:5ffeb0b811 cell-01:444f78b39c cell-02:e359e2b285 cell-03:3e164250e3 cell-04:bb82419de4
    cell-05:2c15824be0 cell-05:d0c74f29a4 cell-06:2bcd5473bb cell-07:dabedc398d cell-08:c31116e23c
    cell-09:6c5827c151 cell-10:4830efd257 cell-11:7bf79ec3a1 cell-12:ce338e4737 cell-13:145f10d64c
    cell-14:d156b66ae9 cell-15:cf394a9b52 cell-16:d69215c73a cell-17:6cd5fa8590 cell-18:23fd4395eb
    cell-19:fff9983fcf cell-20:76ad9c8efb cell-21:05b101b5b1 cell-21:89ab16abdd cell-22:b4ed64bab2
    cell-23:9ddda7d240 cell-24:2113297a84 cell-25:e2e2f26cb3 cell-26:88ea50551f cell-27:ae05ff30c2
    cell-28:08912ee596 cell-28:8b8b275df2 cell-29:7c2ab756ea cell-30:63c4ee5274 cell-31:1825e89ba3
    cell-32:8d9c3644d8 cell-33:f3c93fde67 cell-34:8e32347c2c cell-35:b4568180e0 cell-36:c10e246197
    cell-37:098532278b cell-38:cd8305f402 cell-38:6a7dfcfc19 cell-39:2aae540373 cell-40:4b7361b9ce
    cell-41:afe64e47fd cell-42:1db7442ba1 cell-43:622c5ada52 cell-43:44a247611f cell-44:cd9363ba39
    cell-45:c555b095bc cell-46:935e10a7be cell-47:6bedc1f495 cell-48:02045d3bf0 cell-49:4344641626
    cell-50:332bcd3e6d
    """,
    "08": """
    cell-00:f5012c333e cell-01:24482e7847 cell-02:e0170133aa cell-03:5c3403c9d5 cell-04:b5aed6d739
    cell-05:59837cb79c cell-06:7b16056aa5 cell-06:8c9b85b05f cell-07:6dde6e8a00 cell-08:3fe3719cba
    cell-09:6f491db44e cell-10:575d292e64 cell-11:a2aecd6f82 cell-12:93a22670f7 cell-13:fd3c48e314
    cell-13:8c6dde71d1 cell-14:fcc24df4ae cell-15:a85951c83a cell-16:e03e304782 cell-17:71fa287786
    cell-18:eeeb940d49 cell-19:5480213a6a cell-20:372c48098d cell-21:5ce24a8859 cell-22:5e0d607886
    cell-23:fff6ab9dab cell-24:109e3c09ac cell-25:380fb1b763 cell-26:4089a7f942 cell-27:7e34df050a
    cell-28:733b088bd3 cell-29:7627faedb2 cell-30:2a987afca2 cell-31:75ac5b0956 cell-32:b238cca10c
    cell-33:b57916c908 cell-34:882d7533c1 cell-35:a3e7a9e51c cell-35:03f58190a2 cell-36:be8b477b4b
    cell-37:f727bca103 cell-38:2a1f06b5e9 cell-39:20289302f4 cell-40:d04226f2b1 cell-40:1eef3269b4
    cell-41:2d72d01ab7 cell-42:65ef7cec8e cell-43:dc2baccf0c cell-44:ef04ed2b88 cell-45:a466d9866a
    cell-46:e2775e3060 cell-47:bb3810658e cell-48:6647b101b9
    """,
    "09": """
    cell-00:3316bebe22 cell-01:6687231dd5 cell-02:4af7a48d08 cell-03:dc34bde9a4 cell-04:c06ee2a44d
    cell-05:7c5b6a48b0 cell-06:6de10f2b44 cell-07:0198e1287d cell-08:8923e546cf cell-09:4418dc2361
    cell-09:57f9abb990 cell-10:32d43c3a86 cell-11:82d190c5b0 cell-12:726263dd49 cell-13:5b712cd1ab
    cell-14:047edda568 cell-15:a63c0e664b cell-16:7d36649489 cell-17:ec19381747 cell-18:34e23b2156
    cell-19:a981e5a1be cell-20:c7b6bc23e9 cell-21:6be97f6a25 cell-22:c9ff0d095c cell-22:5804afc19f
    cell-23:57081b8a60 cell-24:a279b5488e cell-25:e2a318f98a cell-26:256d71cc30 cell-27:a019e6d08e
    cell-27:31547d7cc3 cell-28:fcafadde0d cell-29:514f9f902f cell-30:9153290796 cell-31:578fac6253
    cell-32:0d56c37f74 cell-33:5ea846d9c4 cell-34:15ec4af815 cell-34:3f8cbc58f3 cell-35:32091f926d
    cell-36:b161d2b087 cell-37:c8de806909 cell-38:b609025f17 cell-39:d2eb3cb0aa cell-40:4d51f0acad
    cell-41:ae496edd49 cell-42:93bbffe0ae cell-43:d7e0a6447d
    """,
    "10": """
    cell-00:ef368a095c cell-01:92be26cad5 cell-02:3d9e4ebcc0 cell-03:e32c020e5f cell-04:060e23c717
    cell-05:1d6fc27c82 cell-06:af8ca885ac cell-07:9b6dc892a9 cell-08:7016761608 cell-09:6470c6443d
    cell-09:cbb804c13d cell-10:6e69d38b52 cell-11:117af3d17b cell-12:ee135e7f9c cell-13:2da11009ca
    cell-14:babee0c0db cell-15:907e055f16 cell-16:fc7cd20270 cell-17:eb51d5cfc8 cell-18:a993079c80
    cell-19:701903962e cell-20:a2cde20fd8 cell-20:77bfff5abe cell-21:9af910537b cell-22:e9daca6747
    cell-23:47edbe3f84 cell-24:97c4c18dc3 cell-25:681867e320 cell-25:0906e388ad cell-26:43c5c742c0
    cell-27:f173f2164a cell-28:1836123291 cell-29:ec0e14edb9 cell-30:52e84a0145 cell-30:6b85fcb50f
    cell-31:9487b0a333 cell-32:1a46c1f416 cell-33:01f60629bd cell-34:212f891a67 cell-35:72fb3f3c47
    cell-36:4634a2ad1c cell-37:458248cc98 cell-38:69bb02f5d2 cell-39:0a0c9bf857 cell-40:c4b63b78ff
    cell-41:0588a3fcc3 cell-41:6542bc1532 cell-42:beaa3d6529 cell-43:85fe29ea20 cell-44:ffb26e992f
    cell-45:f55ff235c9
    """,
    "11": """
    cell-00:61ebf08398 cell-01:15c77cd341 cell-02:a40972924e cell-03:3fd9ca6561 cell-04:34995d259b
    cell-05:5de68a7bce cell-05:2463f52cf6 cell-06:49f66d5980 cell-07:78d0e80b4e cell-08:b556725792
    cell-09:5c5a7b824a cell-10:e09f90077d cell-11:55be871224 cell-12:8aef17647c cell-13:4abffda27a
    cell-13:40f6d9d720 cell-14:73f5f4fa11 cell-15:b4f0d9914a cell-16:3422d5f5b1 cell-17:d9827ccd8b
    cell-18:e1a9c30cee cell-19:c25e7641ec cell-20:9dbd2717d1 cell-21:df3caf701d cell-22:ad4ce76523
    cell-22:0e99ef5502 cell-23:023ed7b773 cell-24:2892cbb7a4 cell-25:7472f20490 cell-26:491f988eca
    cell-27:1642f4787e cell-28:7e60679b76 cell-29:d613087f0e cell-30:3543f4c41a cell-31:842d3ac61b
    cell-32:58aa8163dd cell-33:4dac0a64b4 cell-34:fb8eaae781 cell-35:270744c25d cell-36:e7dd668038
    cell-37:db443147c3 cell-38:a4b4056873 cell-38:a877df3e1b cell-39:70b2877f7e cell-40:af18bf2f9b
    cell-41:9a0d985938 cell-42:87723f068b
    """,
    "12": """
    cell-00:59429a6a49 cell-01:3ef240ded6 cell-02:0c787b4f84 cell-03:ac07ff8595 cell-04:161c689a22
    cell-05:4576992eaa cell-06:200b04541a cell-07:6f6db19b18 cell-07:158490e678 cell-08:f01b0a3d56
    cell-09:098b5870fd cell-10:35b265cc0a cell-11:45eead7463 cell-12:7d231a410b cell-12:b985b73e62
    cell-13:d84a8c5d01 cell-14:025d5f5eb8 cell-15:3e56e70a20 cell-16:520435f310 cell-17:3a6c39f8e4
    cell-18:e0f8b36e03 cell-19:704bc80e8a cell-20:714a54b46f cell-21:09a83830bb cell-22:722e5dfd67
    cell-23:04c2adfcca cell-24:afa7278b3d cell-25:2253a70323 cell-26:49a35131ba cell-26:975d4e575f
    cell-27:8f2fe88bbf cell-28:864bb0eb7d cell-29:3bbbac3de8 cell-30:ddd7d2b0bb cell-31:03ca25380b
    cell-32:cefd6be71f cell-32:d474b6993c cell-33:bd71276817 cell-34:96ae2c2b20 cell-35:928b1743b7
    cell-36:f0e65519db cell-37:76f5223bc5 cell-38:985bd377fb cell-39:5ac899e0a0 cell-40:8f316930f7
    cell-41:41a2891d32 cell-42:3a3c6edd99 cell-43:d724f7711a cell-44:ad4fc77f81
    """,
    "13": """
    cell-00:1d77e3ca25 cell-01:080c38a4a6 cell-02:1c806952dd cell-03:8b3f53d1e3 cell-04:75810ee920
    cell-05:fc3335d3ad cell-06:d10d5abef5 cell-07:0b606e0e9b cell-08:dbb7aea9a1 cell-09:512a80ddcc
    cell-09:0f65f80266 cell-10:bec6993a98 cell-11:6cd555fec0 cell-12:b967967c60 cell-13:d08afa56db
    cell-14:40fd62b5f1 cell-15:e9e874348c cell-16:ea051eda49 cell-17:fb48b6c048 cell-18:05fa4f197a
    cell-19:311f1c142f cell-20:2c156f38f8 cell-21:86e4de363d cell-22:932281e3e6 cell-22:a6a0ef9866
    cell-23:9fb192ac22 cell-24:c5e16aff1c cell-25:7a18e215dd cell-26:899cc8f065 cell-27:e7f5e40cde
    cell-28:053579484f cell-28:fd79968be3 cell-29:f42a6887e9 cell-30:cdd12bd1b4 cell-31:c20d39847f
    cell-32:a649c21b42 cell-33:ee57f15b4f cell-34:b10f5ab7f1 cell-34:d782812222 cell-35:9c183d08b9
    cell-36:e0a747d85c cell-37:e7b04971b4 cell-38:c649d4a2d0 cell-39:b55b91bed6 cell-40:c00a95ca2b
    cell-41:a048be638b cell-42:849ea142b1 cell-43:e69f10949b cell-44:a1cd078c1e
    """,
    "14": """
    cell-00:ed2662eb6e cell-01:6ad2719802 cell-02:beda4c89b3 cell-03:607f13a3c4 cell-04:03b740fbe7
    cell-05:a256810dcc cell-05:6072b7f12a cell-06:ac2b4085fc cell-07:9f0ee6d942 cell-08:b707495e4f
    cell-09:1c7e2caf6b cell-10:30844b3710 cell-11:dc78a06b2d cell-12:d1d4f33829 cell-12:f74f496023
    cell-13:f9a4bb9f95 cell-14:5fbc29dab8 cell-15:8eb4e69127 cell-16:60d6650c19 cell-17:171923dc79
    cell-18:29650bc68b cell-19:704052b55b cell-20:b08a904741 cell-21:ef047ec9ee cell-22:34a58a2745
    cell-23:5b1ddc81b4 cell-24:1326c55570 cell-25:c84bab1231 cell-26:c0b6618135 cell-26:7bd5921608
    cell-27:86d6263f94 cell-28:178bc89bd9 cell-29:92d7c9e891 cell-30:8249ac677a cell-31:d45de9e4e1
    cell-32:40f0b72b0e cell-33:568e0d39d7 cell-33:1c33febc39 cell-34:50f5d880cf cell-35:02bb8f4e18
    cell-36:87c46382b1 cell-37:19ffc5303d cell-38:c38ca272b3 cell-39:922dfb55c3 cell-40:38c4f75e18
    cell-41:53a05547be cell-42:25cab5b51d cell-43:33b560a3f2 cell-44:1dc9be00e7
    """,
    "15": """
    cell-00:7c6f83a32e cell-01:de597ec952 cell-02:328b2b79b9 cell-03:e1d24bba89 cell-04:34e0e29d70
    cell-05:ae463bc519 cell-06:032dc12528 cell-07:e0e6fa5388 cell-07:9a3116cec8 cell-08:a8865da775
    cell-09:c56c950d64 cell-10:621715c9d4 cell-11:ba59480061 cell-12:2a9a44ed65 cell-13:16effd3a50
    cell-14:f56607d6b2 cell-14:2f20c9edc4 cell-15:59785a6b8a cell-16:6cf5962b02 cell-17:c20d95fe7f
    cell-18:60e3a93ec1 cell-19:1003377740 cell-20:3db2e496a0 cell-21:52981492a1 cell-21:327bd597be
    cell-22:81ad7f930b cell-23:8e65f9705f cell-24:361a9c8067 cell-25:65e52df6a8 cell-25:92523ffe20
    cell-26:eff11eebb8 cell-27:410e12fd03 cell-28:1ff7f76cb1 cell-29:f50490d9ae cell-30:79ba155ff7
    cell-31:56d7974fb6 cell-32:2e2a7b4620 cell-33:8acfc873b4 cell-34:619a5234a7 cell-35:d8eba848f3
    cell-36:c7a0e5f4a9
    """,
    "16": """
    cell-00:8d913497db cell-01:78d390822d cell-02:cfe05fc774 cell-03:c025366f95 cell-04:58454ae560
    cell-05:dcf37cb26d cell-06:adbb05985c cell-07:a12b48a3d8 cell-08:a896ccedfa cell-09:e918a8531b
    cell-10:52933c858e cell-10:d6ae8b15c3 cell-11:ea19d38379 cell-12:3230d55987 cell-13:35936028bb
    cell-14:3ba1fedb1f cell-15:3318395966 cell-16:7b0ba03e64 cell-17:3762d2ab8b cell-18:0444c62000
    cell-19:7057eea52a cell-20:1c0782f9ae cell-21:28ea611eb1 cell-22:99345e200e cell-23:c69fa4759b
    cell-24:658e541b95 cell-24:fc5bb37561 cell-25:7b97b7032d cell-26:1740f1da09 cell-27:8af4725628
    cell-28:ff63453983 cell-29:75be823c61 cell-30:74fd3e6aa6 cell-31:3ce1fa8eb1 cell-32:5997c4eb3f
    cell-33:29608a0d48 cell-34:5ce974d04f cell-35:00dcf71e09 cell-36:685f10d973 cell-37:8f01013bf6
    cell-38:3578881d3f cell-39:fd5a47afdb cell-40:9a6b9c4c2a cell-41:79dafa0304 cell-42:1c6b7869ef
    cell-42:e8b6896b69 cell-43:7299798e7e cell-44:4dabf54d0c cell-45:eda4bc6e66 cell-46:d425a40473
    cell-47:2829bacf95 cell-47:358618a0e3 cell-48:c805ddef5e cell-49:68cd408b9b cell-50:80d7bc880a
    cell-51:7c5aac40c5 cell-52:f33ea27d4a cell-53:eea53dea64 cell-54:18e9a6360b
    """,
    "17": """
    cell-00:9024cb8cdc cell-01:92b744f689 cell-02:ae633a4a72 cell-03:144206c628 cell-04:b31eb24a15
    cell-05:438312da88 cell-06:243777bdbf cell-07:741a57d17b cell-08:39e08495af cell-09:a758abceea
    cell-09:f93723830d cell-10:44bef69d75 cell-11:5a5cec860d cell-12:befe693043 cell-13:5778d14315
    cell-14:0024c87764 cell-15:21aea39cbc cell-16:e0d3f955a3 cell-16:fee475d00e cell-17:1eab872c4d
    cell-18:8754214946 cell-19:c3bc1fadea cell-20:db15540f3c cell-21:e2b42b559c cell-22:949d53c547
    cell-23:ce0e36c297 cell-23:658b529687 cell-24:6e4e488e3c cell-25:6333482df7 cell-26:6d93def47a
    cell-27:2e0f80d379 cell-28:ab1600ad8e cell-29:96c53c5505 cell-29:40f85f6165 cell-30:720c598e33
    cell-31:f143e8cf2a cell-32:7610857721 cell-33:9fa6482ca7 cell-34:1e74a13556 cell-35:5372328db4
    cell-36:9d47ee2019 cell-37:735c654c49 cell-38:b4fdade2b9 cell-39:060dab181d cell-40:da651c6d29
    cell-41:a4af0a5ad5 cell-42:d0e735ff30 cell-43:465b8ea9e1 cell-44:2c05ad44be cell-45:fbb4b047bb
    cell-46:57e497d7c5 cell-47:5836a56b64 cell-48:d1cce761e6 cell-49:a229b79214 cell-50:71de916353
    cell-50:6d0e147378 cell-51:ec7dfb6d10 cell-52:28731f51f8 cell-53:17c3bbd285 cell-54:30be3f72bb
    cell-55:47859c8e73 cell-56:9a09bee7e5
    """,
    "18": """
    cell-00:de58f2378e cell-01:1b2f3ff796 cell-02:8809ac764d cell-03:f6052aa142 cell-03:3ec6d0d239
    cell-04:e4b474300e cell-05:a72d722248 cell-06:d9abaa8155 cell-07:cac6e000e1 cell-08:06b76ce296
    cell-09:a3516d5bf1 cell-10:5ed718a446 cell-11:31dd1deac6 cell-12:d285440966 cell-13:e9fbe2e5b1
    cell-14:3818110d2d cell-14:80d638536f cell-15:1fccb13b80 cell-16:cbe066bb51 cell-17:3a0b882d3e
    cell-18:b89f6a262d cell-19:dbe980cf92 cell-20:b810d7bf77 cell-21:854663cb46 cell-22:84e46df75b
    cell-23:2a16080365 cell-24:320c644234 cell-25:2b82f7a69e cell-25:7e83ec9ae3 cell-26:15c09a3345
    cell-27:e8a6f79e79 cell-28:6ba965aca3 cell-29:d992b247f8 cell-30:07d2142f00 cell-30:d5e4cd4ad3
    cell-31:2203713806 cell-32:8d0130d21d cell-33:9cfb69f46c cell-34:cac4db7415 cell-35:ec27091490
    cell-36:9363d1506c cell-37:022e850ee3 cell-38:bc08f65220 cell-39:1bb75f3a6e cell-40:c472532c9e
    """,
    "19": """
    cell-00:a2a18d007d cell-01:04e0e7efc4 cell-02:0601316e12 cell-03:328a0e30e9 cell-04:02b3f02982
    cell-05:97dd91d4ea cell-05:aa1ac8e4c1 cell-06:1fbc46ddf0 cell-07:de36ab14b1 cell-08:bed14e1a3c
    cell-09:ab7b8ab81e cell-10:2a02040b4b cell-10:d7ec146b08 cell-11:6ca4ce2b97 cell-12:2d48b07812
    cell-13:67554e7092 cell-14:38b4305ba0 cell-15:db11c9dad5 cell-16:02b6ceb0da cell-17:580dd22812
    cell-18:3931def581 cell-19:22cfb1edff cell-19:c19ada61e1 cell-20:7dd9db4617 cell-21:ef8f763335
    cell-22:f744f4101c cell-23:9be2dae468 cell-24:dcc4983a61 cell-25:c18f46f400 cell-26:778bfcf851
    cell-27:ead4b87307 cell-28:0221180b0e cell-29:afa7066636 cell-30:09e392c56c cell-31:7f062798da
    cell-32:a03988311c cell-33:e136604b14 cell-33:f795a5d900 cell-34:079776cc22 cell-35:80db36e262
    cell-36:d717dfe7f2 cell-36:7280453175 cell-37:85bb3ec29c cell-38:1cb6974a0f cell-39:8894bbb273
    cell-40:264138e7ab cell-41:58ede6712f cell-42:ec76170ed5 cell-43:61124bcaa5 cell-44:1987daa5cf
    cell-45:2ed45cbbd1 cell-46:483aab0435
    """,
    "20": """
    cell-00:32cc6ba5e7 cell-01:953e92ef93 cell-02:251f3d9c62 cell-03:0ee4e1fdc9 cell-04:a289fe896d
    cell-05:dcd344fda5 cell-06:6ac56bbc54 cell-07:0cafd3ef35 cell-08:58434b0e00 cell-09:72578cb58d
    cell-10:4f8aeb0d57 cell-11:e9331f277c cell-11:71ae52c78d cell-12:3a18d18ae8 cell-13:c685272ae7
    cell-14:c40088e4c8 cell-14:94fa80ff75 cell-15:5f235b92eb cell-16:5d6d6faedd cell-17:63f27fd580
    cell-17:e502bd1b9f cell-18:34c137cced cell-19:b2e323347f cell-20:4dcc48a7c8 cell-21:29adc10ac4
    cell-22:a680c84e47 cell-23:ba5b59ed42 cell-24:8daf60d363 cell-25:d56a1c29d3 cell-26:79e2324939
    cell-27:ca8d167756 cell-28:99292e38b8 cell-29:15f5aea996 cell-30:58e01fd89a cell-31:6542538d4c
    cell-32:1c55e9a8dc cell-33:2713e9ca5d cell-34:a1dc72dae9 cell-35:fa94b5f34b cell-36:ee1a2ff0ac
    cell-37:dd7c24257f
    """,
}
