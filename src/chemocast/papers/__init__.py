"""The figures, tables and claims of Fersini et al. 2014 and Haider et al. 2015."""
