package locomotion_test
import ("testing";"os";"image";"image/color";"image/draw";"image/png";"math";"strings"
"github.com/cycad-engine/cycad/ecs";"github.com/cycad-engine/cycad/ecs/asset";"github.com/cycad-engine/cycad/ecs/geom";"github.com/cycad-engine/cycad/systems/render")
// ROWS="raptor:walk:side ..."
func TestStrip(t *testing.T){
 rows:=strings.Fields(os.Getenv("ROWS")); if len(rows)==0{t.Skip()}
 const W,H=1920,170
 out:=image.NewRGBA(image.Rect(0,0,W,H*len(rows)))
 for r,row:=range rows{ f:=strings.Split(row,":"); var prefab *asset.Prefab
  for _,s:=range specimens{ if s.name==f[0]{prefab,_=s.load(t)}}
  b:=prefab.Species.Build; L:=b.Rig.LegLength
  if strings.HasPrefix(f[0],"demo"){ for i:=range prefab.Model.Details[0].Mesh.Parts{prefab.Model.Details[0].Mesh.Parts[i].Surface=&asset.Surface{Colour:color.NRGBA{170,120,80,255}}}}
  hf:=level; if f[1]=="up"{hf=func(x,y float64)float64{return y*0.5}}; if f[1]=="down"{hf=func(x,y float64)float64{return -y*0.5}}
  l:=land(L,hf); tex:=&asset.Texture{Width:2,Height:2}; _=tex
  p:=newPaddock(l,prefab,geom.Vec2{}); in:=p.intent(); beat:=math.Sqrt(b.Rig.HipHeight/10)
  far:=ecs.SpotAt(geom.V3(0,1000*L,0)); dur:=0.0
  period:=func()float64{ var ts []float64; for k:=0;len(ts)<2&&k<900;k++{p.Step(ecs.Input{}); for _,e:=range ecs.Footfalls.Read(p.World){if e.Leg==0{ts=append(ts,p.Time())}}}; if len(ts)<2{return 1}; return ts[1]-ts[0]}
  switch f[1]{
  case "walk","up","down": in.Goal=far; p.run(8*beat); dur=period()
  case "limp": ecs.Healths.Set(p.World,p.id,ecs.Health{Points:10,Max:100}); in.Goal=far; p.run(8*beat); dur=period()
  case "run": in.Goal=far; in.Speed=99; p.run(12*beat); dur=period()
  case "turn": in.Face=ecs.SpotAt(geom.V3(-100,-100,0)); dur=2.8/b.TurnRate+2*beat
  case "arc": in.Goal=far; in.Speed=99; p.run(8*beat); in.Goal=ecs.SpotAt(geom.V3(-1000,-100,0)); dur=9*beat
  case "bite": in.Action=ecs.Bite; in.Target=ecs.SpotAt(geom.V3(0,b.Rig.Snout.Y,min(1.3,0.8*L))); dur=0.4+beat
  case "swipe": in.Action=ecs.TailSwipe; dur=0.6+2*beat
  case "roar": in.Action=ecs.Roar; dur=1.2+2.5*beat
  case "eat": in.Action=ecs.Eat; dur=8*beat
  case "lie": in.Action=ecs.LieDown; dur=1.5+4*beat
  case "die": ecs.Healths.Set(p.World,p.id,ecs.Health{Dead:true,Max:100}); dur=4.4*beat
  }
  t.Log(row,"dur",dur,"speed",p.activity().Speed,"beat",beat)
  rd:=render.New(l,render.Options{}); n:=6; if f[2]=="front"||f[2]=="legs"{n=10}
  bb:=prefab.Model.Bounds(); t0:=p.Time()
  for k:=range n{ for p.Time()-t0<dur*float64(k)/float64(n)*map[bool]float64{true:1,false:1.2}[strings.Contains("walk run up down limp",f[1])]-0.008{p.Step(ecs.Input{})}
   at:=p.at(); w:=W/n; size:=max(bb.Size().Z*1.25,bb.Size().Y*1.06*H/float64(w)); c:=at.Apply(bb.Centre().XY().At(0)); g,_:=l.Terrain.Height(c.XY()); c.Z=g+bb.Size().Z/2
   dir:=geom.V3(1,0,0.08)
   switch f[2]{case "front": dir=geom.V3(0,1,0.1); size=bb.Size().Z*1.25; if f[1]=="arc"{dir=at.Rotation.Rotate(dir)}
   case "legs": size=1.35*L; c=at.Position; c.Z-=0.4*L; if len(b.Rig.Legs)==4{c.Y+=0.5*L;size=1.8*L}
   case "top": dir=geom.V3(0.5,0.3,1); size*=1.3
   case "q": dir=geom.V3(1,0.7,0.35)}
   dir=dir.Unit(); d:=size*4
   sc:=&render.Scene{Camera:render.Camera{Eye:c.AddScaled(dir,d),Rotation:geom.LookAlong(dir.Neg(),geom.V3(0,0,1)),FOV:2*math.Atan(size/2/d)},Absent:[]int{0},
    Things:[]render.Thing{{Key:2,Model:prefab.Model,Transform:at,Pose:ecs.Poses.Get(p.World,p.id).Joints}}}
   for y:=-20;y<60;y++{ a:=geom.V3(-L,float64(y)*L,hf(0,float64(y))*L+0.01*L); e:=a; e.X=L; sc.Lines=append(sc.Lines,render.Line{From:a,To:e,Colour:color.NRGBA{255,255,255,255}})}
   im:=image.NewRGBA(image.Rect(0,0,w,H)); rd.Draw(im,sc); draw.Draw(out,image.Rect(k*w,r*H,k*w+w-1,r*H+H-1),im,image.Point{},draw.Src)
  }}
 o,_:=os.Create("/tmp/walk/s.png"); png.Encode(o,out); o.Close()
}
func stub(w *ecs.World) ecs.System { return ecs.System{Name:"stub",Step:func(){ for id,k:=range ecs.Walkers.All(w){ at:=ecs.Transforms.Get(w,id); v:=k.Velocity.XY().Lerp(k.Wish,0.18); k.Velocity=v.At(0); xy:=at.Position.XY().Add(v.Scale(1.0/60)); k.Feet,_=w.Level.Terrain.Height(xy); at.Position=xy.At(k.Feet+k.Hip); at.Rotation=geom.Yaw(k.WishHeading); for i:=range k.Segments{k.Segments[i].Bend=k.Segments[i].Rest}}}}}
func TestPlot(t *testing.T){
 rows:=strings.Fields(os.Getenv("ROWS")); if len(rows)==0{t.Skip()}
 const W,H=1600,190
 out:=image.NewRGBA(image.Rect(0,0,W,H*len(rows))); draw.Draw(out,out.Rect,image.White,image.Point{},draw.Src)
 for r,row:=range rows{ f:=strings.Split(row,":"); var prefab *asset.Prefab
  for _,s:=range specimens{ if s.name==f[0]{prefab,_=s.load(t)}}
  b:=prefab.Species.Build; L:=b.Rig.LegLength; p:=course(prefab); beat:=math.Sqrt(b.Rig.HipHeight/10)
  in:=p.intent(); in.Goal=ecs.SpotAt(geom.V3(0,7*L,0)); N:=int(26*beat*60); if f[1]=="run"{in.Speed=99; in.Goal.At.Y=60*L; N=int(45*beat*60)}
  if f[1]=="hill"{in.Goal.At.Y=60*L; for p.at().Position.Y<17*L{p.Step(ecs.Input{})}}
  if f[1]=="steps"{in.Goal.At.Y=60*L; for p.at().Position.Y<35*L{p.Step(ecs.Input{})}}
  var last [8]float64
  for k:=range N{ p.Step(ecs.Input{}); lg:=b.Rig.Legs[0]; g:=func(j int)float64{q:=p.joint(j);h,_:=p.Level.Terrain.Height(q.XY());return (q.Z-h)/L}
   knee:=func(l asset.Leg)float64{e:=l.Ankle;if e<0{e=l.Foot};return math.Acos(p.joint(l.Knee).Sub(p.joint(l.Hip)).Unit().Dot(p.joint(e).Sub(p.joint(l.Knee)).Unit()))}
   fl:=b.Rig.Legs[len(b.Rig.Legs)-1]; bz:=func(j int)float64{return (prefab.Model.Joints[j].Bind.Position.Z+b.Rig.HipHeight)/L}
   vs:=[]float64{0.85+2*(g(b.Rig.Pelvis)-bz(b.Rig.Pelvis)),0.7+2*(g(b.Rig.Head)-bz(b.Rig.Head)),g(lg.Foot),knee(lg)/3,knee(fl)/3,0.85+2*(g(fl.Hip)-bz(fl.Hip))}
   for i,v:=range vs{ c:=[]color.NRGBA{{255,0,0,255},{0,0,255,255},{0,0,0,255},{0,160,0,255},{220,150,0,255},{200,0,200,255}}[i]
    if k>0{for s:=0.0;s<1;s+=0.03{out.Set(int((float64(k)+s)*W/float64(N)),r*H+H-3-int(geom.Lerp(last[i],v,s)*H),c)}}; last[i]=v}
  }}
 o,_:=os.Create("/tmp/walk/s.png"); png.Encode(o,out); o.Close()
}
func TestDbg(t *testing.T){
 if os.Getenv("DBG")==""{t.Skip()}
 p:=species(t,"stegosaurus"); for range 4{p.Step(ecs.Input{}); t.Log(p.at().Position,len(ecs.Footfalls.Read(p.World)))}
 for _,s:=range specimens{ prefab,_:=s.load(t); p:=onTheLevel(prefab); low,who:=0.0,""; r:=p.build.Rig
  for _,ph:=range []string{"eat","lie","up","die"}{ p.intent().Action=map[string]ecs.Action{"eat":ecs.Eat,"lie":ecs.LieDown}[ph]; if ph=="up"{p.intent().Goal=ecs.SpotAt(geom.V3(0,99,0))};if ph=="die"{ecs.Healths.Set(p.World,p.id,ecs.Health{Max:1,Dead:true})}
  low=0;t0:=p.Time(); tt:=0.0
  p.watch(6,func(){for j,ro:=range r.Roles(){ if z:=p.joint(j).Z/r.LegLength; ro!=""&&ro!="arm"&&z<low{low,who,tt=z,ro,p.Time()-t0}}}); if low< -0.03{t.Log(s.name,ph,who,low,tt/p.beats(1))}}}
}
