[M2] (lifekit)
#R Spread
#T @RULE Spread
#T @TABLE
#T n_states:3
#T neighborhood:vonNeumann
#T symmetries:rotate4
#T var live={1,2}
#T 0,live,0,0,0,live
#T @COLORS
#T 2 0 128 255
1 0 2 0 0
