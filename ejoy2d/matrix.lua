-- The module is the constructor itself.
return require("ejoy2d.matrix.c").new
