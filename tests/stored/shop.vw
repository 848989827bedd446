shared |User taste=t2 age:50 page=p16
|Item id=a0 price:2
|Item id=n168 topic=t0
|Item id=n219 topic=t2

shared |User taste=t2 age:64 page=p24
|Item id=a0 price:8
|Item id=n75 topic=t0
|Item id=n330 topic=t1

shared |User taste=t1 age:48 page=p10
|Item id=a0 price:7
|Item id=n107 topic=t0
|Item id=n378 topic=t1

shared |User taste=t1 age:22 page=p9
|Item id=a0 price:6
|Item id=n176 topic=t1
|Item id=n203 topic=t1

shared |User taste=t2 age:53 page=p26
|Item id=a0 price:4
|Item id=n11 topic=t1
|Item id=n236 topic=t1

shared |User taste=t1 age:42 page=p1
|Item id=a0 price:8
|Item id=n197 topic=t1
|Item id=n396 topic=t1
