weft.component{name = "Rage"}
