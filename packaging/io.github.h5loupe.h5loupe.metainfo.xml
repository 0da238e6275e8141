<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.github.h5loupe.h5loupe</id>
  <name>h5loupe</name>
  <summary>See why an HDF5 file is slow, large or broken</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      This explorer reads the inside of HDF5 files: B-trees, heaps and object headers, each field beside its bytes.
      It opens damaged, truncated and unfinished files, says what they have lost, and never writes to them.
    </p>
    <ul>
      <li>Follow a path to its index, to a record and to its bytes</li>
      <li>Verify, repack and rescue files, with each copy proved</li>
      <li>Trace your own program, and see which reads it wastes</li>
      <li>Measure metadata cache settings on your own file, and export them as code</li>
      <li>Watch read retries while a writer runs</li>
    </ul>
  </description>
  <launchable type="desktop-id">io.github.h5loupe.h5loupe.desktop</launchable>
  <provides>
    <binary>h5loupe</binary>
    <binary>h5loupe-cli</binary>
    <mediatype>application/x-hdf</mediatype>
  </provides>
  <releases>
    <release version="0.2.0" date="2026-12-30"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
