"""Makes tasks of the commits that logged turns made. No command has to be understood."""
