// The names that the community has given to rules, as LifeWiki (conwaylife.com/wiki) and Chris Rowett's LifeViewer
// record them. One string, since that costs nothing until a name is looked up.
import { keyOf } from './names.js';

/** `name=rule`, up to a `;` or a line end, in the shortest spelling: survivals, and then births. Every page that reads patterns carries this. */
export const COMMUNITY_NAMES = `
104life=23-a4ity6c7/34ky5cy;15Life=23-q4et/34r;1d110=MAPLy0PDw;22k=2-k/2-k
2CellSlug=MAPBTDe/yAA9/8AAP//AAD//yAA/78AAP//AID//wAA//8AAP//AAD/2wAA//8AgP//AAD//4AA//+AAH//AAD//w;2diagonal=23/2n3
2x2 2=1258/3678;2xpand2=123eik4ce/3;38life=2-n35k6ci/35y;3x3=0245-c6n/35cky68;4diagonal=23/34c;4life=23/34jy
4life2=23/34j;57life=23-a4it5ej/34tyz5cy;acnelife=2eik3/34;aLife=234iw/3;AllShips=MAPAAD//w
Arcane Circuitry=1e2-a3i/2ci3aikr;Arrow=1e2-a3ijnry4n/3-jkn4a;Artillery=2-i3-c4kqt/3-y7;Atomic=1c2-n3jr4an5i6c/2ei3i
ATPP=2-c3-a4iq5k6k/3-ckq4z;B - ibis=2-n3-a4cq68/2n34cyz6n8;Bacteria=456/34;Balloons=R2,C2,M1,S7..10,B7..11,NM
Banks-I=012-e3-ajk4-akqw5-ajk6-e78/3e4ejr5cinqy6-ei78;Banks-III=012-ac3-cn4-eikny5-kr67c8/2ce3e4jr5cin6-en7c8
Banners=2367/3457/5;Beaecsizae=12-a3/34ce;BelZhab=23/23/8;BelZhab Sediment=145678/23/8
Ben's rule=1c2ak3inqy4e/2-ak3einqy4e;Best Friends=12aei3r/2ce3aiy;Bgunlife=23-a4iy5e6c/34eny5e
Bigship=23ajkr4jnry5inqy/2ei3einqy4ny5ajkr;Billiard=12345/36-e
BLAHTWOCELLGUN=MAPAMB/vwAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//w
Blasts=02ace3eiknr4-aj5-cei6-a78/2e3airy4kt5jr6c8;BlinkBlink=234y/35ky;Blinkers=2/345;blockandglider=234cw7c/3
Blocks for Days=01e2ai3ar4ar5air6ae7c8/2-ae3-cij4a5aj6e7e8;Blockship=2-in3-eq4eqwyz5eikn678/3-cer4ceqwz5acek6in78
BoatLife=2-n3-ey4akwy5aik6kn/3-knqy;boatLife=2-in3-aek4aciq5ae6-c7c8/3ainqy4aeq5ejn8;Bombers=345/24/25
Bosco Analogue=R5,C2,M1,S34..53,B31..42,NM;Bosco's Rule=R5,C2,M1,S34..58,B34..45,NM;bpuff=23-cky4k7e8/3;Brain 5=/2/5
Brain 6=6/246/3;Breps=23-y4y/34cqy5c;Breps-2=234iqz/3aeijn4n8;Bricks=2cn3inqy4aikqtwz5inqy/2ak5c;Brownian motion=W54
Bubbles=23/3ai4-a;Bugs=15678/3567;Bugs R10=R10,C2,M1,S124..211,B124..164,NM
Bugs R10 variant=R10,C2,M1,S124..211,B124..166,NM;Bugs R100 variant=R100,C2,M1,S11303..19361,B11100..14996,NM
Bugs R12=R12,C2,M1,S175..300,B175..232,NM;Bugs R13=R13,C2,M1,S205..349,B205..271,NM
Bugs R14=R14,C2,M1,S236..403,B236..313,NM;Bugs R15=R15,C2,M1,S269..461,B270..357,NM;Bugs R3=R3,C2,M1,S14..23,B14..18,NM
Bugs R4=R4,C2,M1,S23..39,B23..30,NM;Bugs R6=R6,C2,M1,S47..81,B47..63,NM;Bugs R6 variant=R6,C2,M1,S47..81,B47..71,NM
Bugs R7=R7,C2,M1,S63..108,B63..84,NM;Bugs R9=R9,C2,M1,S101..173,B101..134,NM;Bugsmovie=R10,C2,M1,S123..212,B123..170,NM
Burst=0235678/3468/9;BurstII=235678/3468/9;Butterfly=2-i36n/2i34e6i7c;butterflyb7=2-i36n/2i34e6i7;Buzz=2-ci36k8/2i35-n
CapLife=23/36c;CarrierLife=23/2e3aceik;Castles=135678/3678;Cataverters=234eijkrw5cry6ik/3-cen;Caterpillars=124567/378/4
cb2=1e2in/2ae4i;cetlife=234jkwyz/34cet;Cheerios=34567/35678;Chenille=05678/24567/6;Christmas Life=012345678/1
Circuit Genesis=2345/1234/8;Clouds=23-a4/2e3aceij;Cloudsdale=23-aeny4cikqr5ek6ace7c/2kn3-ekqr4i5eq6n8
cloverleafsim=MAPAAD//zAwPz8AAP//MDA/PwAA//8AAP//AAD//wAA//8AAD8/AAD//wAAPz8AAP//wMD//wAA///AwP//AAD//w
CommonRepl=23-ac4eiy6/3;Conquerors and Colonizers=/2ace3acei4ace5acei6ace;Constellations=/23/3;Conway++=234c/3
Conway+-1=23-inqy4aikqtwz/3;Conway+-2=2-ak34aikqtwz5inqy/3;Conway--=2-ei3/3;Cooties=23/2/8
Corrosion of Conformity=124/3;crawl=2-i34y8/37e;Creperie=23-ckqy/2ikn3aijn;CrossLife=234et/3
Crylife=23-a4i6c/2n3-cry4kn6i7c;Dance=35/34;DenseLife=234z/3-q4y;Diamoeral=35678/2n3ai4a78
Diamonds=1c2cek3-a4aiqw5aky/2en3ij4a5e7e8;Diamonds and Spaceships=34578/257/16;DirtyLife=23-ck4n6k7e/3-cky5aq6ci7c
DLife=23/3-n;dolife=234ce5ceky78/2-ak3acei4ceqz5y;dolife2=234ce5ceky78/2-a3acei4ceqz5y
Dominoplex=12an3-eijq4enrty5e6k/2cen3ek4ejkwz5-ein6an7e8;DrighLife=23/367;Dry15Life=23-q4et/34r7;DryFlock=12/37
DryGoats=123a/2in37;DryLife without Death=012345678/37;Dustclouds01=01/2ce3-ai;Dustclouds03=03/2ce3-ai
EasyHighLife=23/36-i;Eatsplosion=2-cn3-eky4aij5e/2n3-ekqy4c5e;Eatsplosion IV=2-in3-q4iz7c8/2n3-q4aqz6n8
Ebb&Flow=012478/36/18;Ebb&Flow II=012468/37/18;EightFlock=128/3;EightGoats=123a8/2in3
Einstein=1c2-ai3acny4anqy5c6ek8/2ein3cijn4cnrwy5cnq6e;Electrified Maze=12345/45;ElectrumLife=2-i34q/367c
Emitters=2-ae3acein4-t5-aq6cei7c8/2i3ai4cei5c6c7;Eppstein=236/35;Extension=12-cn/2cei3-ijnr4-a6i
Factorio=R3,C2,S2,B3,N+;Faders=2/2/25;fakePiShipLife=2-in35i6c8/3-ck4e5k6i;FalseB5=234jqtyz6k8/35ce
Farespa=23aceik4aci/34ck5;FattyLife=23/3-n4nt5qr6i;Feux=0247/1358;Fire rule=R5,C6,M1,S31..43,B15..25,NM
Fire whirl=R8,C6,M1,S46..91,B65..100,NM;Fireballs=346/2/4;Fishing-net=W110;FishLife=02-c3/3-ekqr4nt5r6i
Flakes=012345678/3;Flaming Starbows=347/23/8;FlashLife=23/2kn3-n4e;Flowflakes=02-n3-nqy4cekyz5ei6k7e/2-ac3acei4ey6n8
Flutter=15y/2-a3j4-acekn56;Flying Life=236n7e/3-k5r;FogLife=2-i34q/35eq7;Forest of Ls=236/168
Forestfire=2-ci3-ace4inr5eqry/3ai4ekq5cy6n
FoxLife=MAPARYXfhZofugWaH7oaIFoxBZofuhogOiAaIFoxIAAgAAWaH7oaIFoxGiA6ICAAIAAaIFoxIAAgACAAIAAAAAAAA;Fredkin2=024V/13
Fredkin2 R2=R2,C2,S0,2,4,6,8,10,12,B1,3,5,7,9,11,NN;Free Star=0345/2/10;FrogLife=1c23-acek5k6i8/36i
Frozen spirals=356/23/6;Fruitflies=12-k4r/2-an4jn7e8;Fuzey=03ac4aikqryz78/2-ae3aej4ez;Fuzz=014567/1;GemLife=23-q/34c6
Gems=4568/3457;Gems Minor=456/34578;GeneroLife=2356/3567/4;Gentle relative=12an3-eijq4enrty5e6k/2cen3ek4jkw5-aein6a7e
Geology=24678/3578;GlideLife=2-c34z/34ek5ak;GlideLife2=2-c34iz5y/34ek5ak;GliderGlut=2ae3ajnr4aiw/2k3aijn4ak5y6k
GliderRROLife=1c2-ai3-ceky4ejny5ceqr6ak/2e3einy4ak5ijq7c;glife=237c/3;Glimmering Garden=23-a4city6c7c/3-jknr4ity5ijk6i8
Glisserati=035678/245678/7;Glissergy=035678/245678/5;Globe=R8,C2,M1,S164..224,B74..252,NM
GMO snowflakes=2-n3-ck4cijqtwy5y6n/34c6n;Goat Flock=123a/2in3;Goats=123a/2in3;Goldilocks I=02ack3kn4aen/2ek3cei4acjr5c8
gp=234i7e/2ei3-a4ce5y6i;Grounded Life=23/35;Growflakes=02-n3-nqy4cekyz5ei6k/2-ac3acei4ey6n8;guntlife=2-i34q/35j6a
H-Trees=012345678/1;Half as Interesting=23/2ce3i;Hash=R2,C2,S4-6,B5-6,N#;hassl8life=23-a4iyz/34k5e7c;hatlife=23/35y
Hats and Shuttles=23-cq/34iqwy;Heavy triangles=W22;hedgehog=1c2-a35r6i/3;HeptaFish=234e/3-e4i5i;Hexagonal Life=34H/2
HexParity=0246H/135;High15Life=23-q4et/34r6;HighFlock=12/36;HighGoats=123a/2in36;HighHexLife=34H/25
HighLife without Death=012345678/36;History=LifeHistory;Hive=2-in3-cjn4it5aiky6-a7e8/3-ry4ckn;hlife=234ce6k/3
hlife2=2-in34nr/3;hlife3=2-in34iw/3;Holstein=4678/35678;HoneyFlock=128/38;HoneyGoats=123a8/2in38;HouseLife=23-r/2i3
HTech=234e/2e3/3;HybridViewW110=MAPPzz//A;Hype=23-ejq8/2-ac3aei4ae6i8;Iceballs=5678/25678
IceNine=2-in3-kqr4artz5aeny6-e78/3aeiy4ae5i68;ilife=235i/3;Immortalife=2-n34i/3-cqy4j;IneticLife=2ac/2-an3-k
InverseLife=34678/0123478;Invertamaze=0124/028;IronFlock=128/36;IronGoats=123a8/2in36;IronLife=238/36
Ising=2ei3aejkr4-cny5-e678/3e4ejr5cinqy6-ei78;Jellyfish=2ak34-a5-i/2c36k7/4;Kgdm=2-c3-en4ceitz/3;KineticLife=2ac/2-an3
klife=23/34n;Knyght=23-jq/2e3;KST=1234-i5anq6kn/3r4kr5eiq6ack7e/3;ktlife=2-i34nq/3;LambdaLife=2-i3-k4cen/3-k
Land Rush=234578/36;LeapLife=23-q/2n3;Leaplized D&N=3-q4678/2n3678;Life SkyHigh=236/368;LifeH=23H/3;LifeV=23V/3
LifeWithoutGliders=23/35n;Linea=23-a/2-a3-i;Linear A=W90;Linear B=W150;Lines=012345/458/3;LispLife=23-q4e8/2n3
LivingOn TheEdge=345/3/6;LoafLife=23/2n3-q;Logarithmic replicator rule=245/36;longlast=234ce8/3
loopy=MAPACD/JSDI//8AAL+/AAB//wAA/f+AgP//AAB//xCA//8IAP//AAD//wAA//8AAH//AAL//wCA//8AAvv7AAL//w
lotsofdots=023-a4ce/2ikn34e;LowDeath without death=012345678/368;LowFlockDeath=128/368;LowLife=13/3;Majority=5678/45678
Majorly=R7,C2,M1,S113..225,B113..224,NM;MaritimeLife=2-i3-q4c5a6e8/2i34c6cen7c8
MaxPeriod_2x2k2=MAPADC9vyIA/f8AAH//AAD//wCA//+AAP//AID/fwAA//8AAH//AAB//wAA//8AAP//AAD//4AA//8AAP//AAD//w
Maze with Mice=12345/37;maze2=234-acew/3;Mazectric with Mice=1234/37;Meteor Guns=01245678/3/8
Migrating Bookends=12-n3ce/2ein3inry;MilkyLife=234qy5y8/3-c4c5y8;Mini Bugs=R2,C2,M1,S7..10,B7..8,NM
Miniature Bugs=R3,C2,M1,S15..22,B14..25,NM;ModernArt=R10,C255,M1,S2..3,B3..3,NM;Mooselife=23-a4ityz5k/34kz5e7c
move_rep=23cr457e/3-r4e5e6-n;MoveIt=23cy45-j6n/368;Movero VIII=12-i3ij4k5j8/2-a5k6n7c;movetub=245/34e68;movev=245/35y68
movingdiagonal=MAPAAAAAAAAAAD//wAA//8AAAAAAAAAAAAA//8AAP//AAAAAAAAAAAAAP//AAD//wAAAAAAAAAAAAD//wAA//8AAA
MovingStrings=MAPARH+/wMT//8BEf7/AxP//wER/v8DE///AREAAAMTAAABEf7/AxP//wER/v8DE///AREAAAMTAAABEQAAAxMAAA
Movostill=23-a4/2i3acijk6i;Movostill 2=23-a4/3acijk;Movostill 3=23-a4/2e3aceij5-ijr;MuddyLife=234k/3
MuzikThing=MAPACD//wAA3/8AgH//AAD//wCAf/8AAP//AAD//wAA//8AAH//AAD//wAA//8AAP//gAD//wAA//8AAP//AAD//w
MyEntry=MAPIAD/7wgA/f8AAP//AAD//wAA//8AAP//AAD/fwAA//8AAP//AAD//wAA//8AAP//AAD//4AA//8AAP//AAD//w;Nah=2-a3-a4-a/345-a6
Neon Blobs=4/08;Never happy=0456/345;Niemiec's Rule 0=2ae3aeijr4-cknqy/3;nonlife=234iz/3-n;notlife=2-i3-q4q/3-q7c
Notlife / Ace=2ce/2-a3;Nova=45678/2478/25;olife=2-in3/2in3
OLife=MAPABD/vgIB//8AAP//AAD//wAA/78AAN3/AJB/vwAAf/8AAP//AABd/wAA//8AAP//AAD//4IA//8AAP//AIB//w
Omosso=2aek3ijnqr4it5n/2k3acijr4ijqy6i7c;OrthoGo=3/2/4;Orthogonable=1c2-in3aijry4a/2e3aiknr4q;Oscillators Rule=1235/45
Parity=13V/13;Parity R2=R2,C2,S1,3,5,7,9,11,B1,3,5,7,9,11,NN;Pascal's Triangle=W18
Patchworks=2-in3cijky4-nqrz5k/2-an3aiy;Pedestrian Flock=12/38;Pedestrian Goats=123a/2in38
Pedestrian Life without Death=012345678/38;Pentadecathlife=234c5e/34e5y6cn8;pentagonhood=MAPBARISEhIgIBISICAgIAAAA
Persian Rug=/234;Photics I=01e4aeqrtw5678/2ae4c678;Photics II=01e2i4q/2ae4cw5y6i;Pi replicator life=238/3-r4z5y
Pi-plicator=2-c34ci/3-ckq;Pigs=R2,C2,M1,S10..19,B4..4,NM;PiLife=23/37e;Pilife2=234y8/34c
plasma1=05aijnr6n/012-in3-cky4ar5cjnr6ae;PlasmaLife=234-air/34-air;plife=2-i3/35j;plife2=2-i3/35j6i
Plow World=012345678/378;PondLife=2-i35i/36i;PortLife=234y8/34cz5y;Prairie on fire=345/34/6
pre-x-rule=12-ck4einqy5er6aei8/2cei3ci4jnr5ikn;Prismatika Crystallios=1e/2ae3r;Puffers=235-nqr/3-nqr6
PuffLife=2-an34-akrw/34-i5-a6-a;Pulsar Life=238/3;qlife=23/3-q;Quadratic Bugs=R6,C2,M1,S47..81,B47..61,NM
quadraticlife=23/34j;Quasilinear Collisions=15678/2-ak3-jnqr;Rainflakes=02-n3aceir4ceyz5e6k/2-ac3aei4ey5n6n8
RainZha=2/23/8;Rake=3467/2678/6;Rakelife=2-i3ajnr4arz56-a7e/3aij;Randomizer 1=W30
randomnn=MAPA1Az8wMAqgAAUADAAAAAAAAAgMAAAIAAgICAwAAAgAAAAAAAiACqAAAAAAAAAAAAAACAAIgAgACAgIAAAACAAA
Rasta Bugs=R5,C2,M1,S41..59,B32..50,NM;RBeeLife=2-n3-ik4cjqt5y6cin8/34cijkq5k6i8;Replicator 2=02468/1357
Replicator Hex=135H/135;replife=2-i3/34jy6n;reptlife=2-i34q/36-k;ResistantLife=23/34eknqyz;rgun=2-i35a7e/34t
Rhufo=MAPARH//wMA//8AAP9/AAD//wAA//8AAP9/AAD//wAA//8AAP//AAB//wAA//8AAP//AAD//wAA//8AAH9/AAB//w
Rhufo2=MAPARH//wMA//8AAH9/AAD//wAAX/8AAP9/AAB/7wAA//8AAH//AAB//wAA//8AAP//AAB//wAA/f8AAH8/AAB3/w;Ribbons=23/3-nqr
Rings 'n' Slugs=14568/56;RotoBlocks=234y5y6n8/34cyz5y8;RotoDotPuffers=01c2cei3ay4c/2ikn3-ejnr;RotoHooks=234cz/34ckyz
Rule X3VI=2-ci3-ck4in5jkq6c7c/2c3aei4ajnr5acn
rules0=MAPCkA/3wAI939CUM/bABH//4Agft4JAPX+IgH/3QAQ9u8AAP//AID/fwAA//8AAP//BQD9/wAA/98AAP//AAD//w
rules6=MAPAgl/+0Ug/fVAIv/9AADdPwDi9/uAQft5qIDtlQgA/b8gAP//AAD//wAQv/8AAP7+AhD/+gAA/f8EAv//AID//w
RustyLife=24-air5-a/34-ai;Salad=2-i3/2i34c;Sanctuary=1c23/2ei3ci;sansdomino=014/2-a
Savanna=2-n3-a4artz5aeny6cn/2e3aeiy4ce5i6c7e;Scenery=23-a4-jknqr5y8/3-cnry4-acery5i;SediMental=45678/25678/4
SemiFelineLife=MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaICatGiA6ICAAIAAaICatIAAgACAAIAAAAAAAA
SharkLife=2-ak34ant6cek/34aeiz;Shoots and Roots=245678/3;Sierpinski=MAPT48PDw;signalife=2-c3-a4iq5k6ck/3aeijy5e6i
SilverLife=2-i34q/367;Simple Life=2-c34z8/2k34c
Simple_Weird_Ships=MAPABHs/wMA//8AAP//AAD//wAA/38AAP//AAD//wAA//8AAP//gAD//wAA//8AAP//AAD//wAA//8AAP//AAD//w
SimpleInverseFire=156ak78/2-ak4568;SLHassleLife=234w6n/3-y5cr;Sliders=012-e3-ae4acnqyz5acer6acn78/3j4-eikq5c/3
Slow Blob=125678/367;SlugWorld=3-an4ar5i678/2e3ai4arw5678;SmokingLife=2-i3-a4ceit6in/2i34cj6a7c8
Smorgasbord=1c23-a5/2e3aijr4q;Smudge=R2,C2,M1,S7..11,B8..8,NM;Snake=03467/25/6;Snakeskin=134567/1;snotlife=23/2k3-kn
Snowflakes=02ae3eijkq4iz5ar6i7e/2ci3ai4c8;Snowflakes 2=02ae3eijkq4aiz5ar6i7e/2ci3ai4c8;SnowLife=1237/3
Socrates=MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAg00IAmSocrateg
SoftFreeze=13458/38/6;SolarWorld=12ce3ae/2ce3ci4iyz5ce6c;Soldier Bugs=R7,C2,M1,S65..114,B65..95,NM
Solid islands grow amongst static=15678/12678;SparkLife=234j/36i;SparklingLife=234q/34cqy
SparseMethuseLife=1e2-ci3-a5i/35y;StairWorld=2a3-i4/2-a3i4aijk;Star Trek=0248/3
Stars=1c2e3aijky4aceijrz5-cejk6-ak7c8/2e3-ceny4einqwz5-cikr6cei;Stones=R5,C2,M1,S29..58,B38..61,NM
Suicidal Bugs=R5,C2,M1,S37..59,B33..49,NM;Suns=1c2ace3jkn4aeijktw5ekry6in7e/2ei3aeij4cjt5ky6ei
Switches=12ce3ajn4qtz5ijnqy6c/2ei3ij4ajnr6ci;Symmetristic=2-ak3-jnqr4ceiqtwz5-jnqr6-ak/2-ak3-jnqr4ceiqtwz5-jnqr6-ak
t4life=2-i3/34jy;TableLife=23-ai4anq6n/3;Tadpoles=0125678/345678/64;TauLife=2-i34-aij/3-nr;tceclife=2-i34q/36ce7c
tDryFlock=12-i4q/37;tDryLife=2-i34q/37;TearfulLife=23-q/34e5c6n;tEightLife=2-i34q8/3;testlife=23/36a;tflock=12-i4q/3
tGeneC1WC0=2-i34q/2c34w5c/4;tHighFlock=12-i4q/36;tHighLife=2-i34q/36;ThisLife=23-ce5q/36i;ThrillGrill=1234/34/48
tosc=234wz/3;tosc2=234cw/36in;tPedestrianFlock=12-i4q/38;tPedestrianLife=2-i34q/38;tq6=023-a4ce/2i34e
Traffic Flow=23678/2e3aciy4jnw68;Train=2-i35a7e/34t6k8;Transers 2=0345/26/6;Transers 3=0345/26/7;TransersII=0345/26/6
Trilobites=2ae3aijr4irz5y/3aijn4w5nq;triship=012-ai3-i45-i678/2a3e;Trycogene=2ak3-aijn4jkqty5cekr6ce8/2ce3aijn
Turro=12-i/2-a3c;Twinkles=1e2ekn34ent/2in34-a;Two-dots rule 1=012-an3eiknq4qrty5aeik6ik8/2ei3ci4aerw5acky6i8
Two-dots rule 2=02ac3aenqy4ejqtwy5ak6acn7/2-ak3aen4cenrtw5iq6e;Virus=235/36;Virus_v2=235/3-nqr6;Vote 4/5=35678/4678
Waffle=R7,C2,M1,S100..200,B75..170,NM;Wallplicators=345/25678/7;Wanderers=345/34678/5;Wartlife=2-cn3-ceky4i/3aijnq6n
water=MAPABAbrwAA//8AQltdAAD+/8Aa/f8AAP//YgD//wAA//8AAP//QAD//wBA//8AAP/fAgD3+wKA//8AIPZ/AAD//w
Waving human intestines=R20,C2,M1,S1..21,B1..5,NM;WetLife=23/34r;Whichlife=234e/2in3aeijn
Wild Seas=2-in3-acky4aijry5eiky6i/2c3-cekq4ikt5i8;wlife=23/34w;Wolfram 110=W110;Wolfram 22=W22;Wolfram 30=W30
Worms=3467/25/6;Worms 0=3a5i/01c2n5a;Writers=23/2-a3-inqr4c6;WSScentral=2eik3/3-n45qr6i
x-rule=MAPBSB64CCTqARFBImEADAGBSCTgICTSIAAADCFCSTAAAANAMEUBCKEBchCE00YAE3IACSFACCIQQDIIF4UIIAGSA
x-rule-pre=12aen3c4einqy5er6aei8/2cei3ci4jnr5ikn;Xtasy=1456/2356/16;xtdbee=23/3-k;xvaLifeg=23/2e3;Ylife=23-a4a/2e3ai4ar
zigzag=2-k34q/3;ZombieLife=2-i3-a4inqz7c8/3-nqy4aqz5cn6n8
`;

/** The spelling of any other named rule. These names count only where no rule table has the name. */
export function communityRuleNamed(text: string): string | undefined {
  const key = keyOf(text);
  const matches = [...COMMUNITY_NAMES.matchAll(/(.+?)=(.+?)[;\n]/g)].filter(([, name]) => keyOf(name) === key);
  // A few differ only in case, as `BoatLife` and `boatLife` do.
  return (matches.length > 1 ? matches.find(([, name]) => name === text) : matches[0])?.[2];
}
