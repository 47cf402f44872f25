weft.component{name = "Age", fields = {
    {name = "frames", type = "u32"},
    {name = "stage", type = "enum", values = {"young", "old"}},
}}
weft.singleton{name = "Births", list = {type = "entity"}}
weft.event{name = "Born", fields = {{name = "who", type = "entity"}}}
weft.relation{name = "BornAfter"}
