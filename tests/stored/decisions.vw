shared |User plan=pro visits:12
|Article music
0:-1:0.5 |Article sport

shared |User plan=free visits:2
0:-1:0.5 |Article music
|Article sport

shared |User plan=pro visits:7
0:0:0.25 |Article music
|Article sport
