name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      # Debian 12, with micromamba on the PATH.
      image: mambaorg/micromamba:debian12
      options: --user root
    steps:
      - name: Install Python and git
        run: apt-get update && apt-get install -y --no-install-recommends git python3 python3-venv
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import modkit; print(modkit.__version__)')"
      - run: python3 dev.py package
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/Modkit-*
          if-no-files-found: error

  install:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - name: Install it, and open the demo
        run: |
          function Invoke-Program($Program, $Arguments) {
            $status = (Start-Process $Program $Arguments -Wait -PassThru).ExitCode
            if ($status -ne 0) { throw "$Program ended with $status" }
          }
          Invoke-Program (Get-Item Modkit-*-setup.exe).FullName '/S /D=C:\My Tools\Modkit'
          Invoke-Program 'C:\My Tools\Modkit\modkit.exe' '--version'
          Invoke-Program 'C:\My Tools\Modkit\modkit-gui.exe' '--demo --screenshot demo.png'

  draft:
    needs: install
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: gh release create "$GITHUB_REF_NAME" Modkit-* --draft --title "Modkit $GITHUB_REF_NAME" --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
