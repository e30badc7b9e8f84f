-- The module is a function: the `new` of `ejoy2d.matrix.c`.
return require("ejoy2d.matrix.c").new
