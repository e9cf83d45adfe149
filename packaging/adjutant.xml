<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-adjutant">
    <comment>Adjutant campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="adjutant"/>
    <glob pattern="*.adjutant"/>
  </mime-type>
  <mime-type type="application/x-adjutant-design">
    <comment>Adjutant design</comment>
    <icon name="adjutant"/>
    <glob pattern="*.adjutant-design"/>
  </mime-type>
</mime-info>
